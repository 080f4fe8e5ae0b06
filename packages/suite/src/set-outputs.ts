// Apart from the code that makes it, whose types need zod's. Those of the package's root must not.
import type { ResultWarning, System } from "@openstbench/core";

/** One set of a suite, ready for `evaluate()` or `score()`. */
export type SetOutputs = { readonly systems: System[]; readonly warnings: ResultWarning[] };
