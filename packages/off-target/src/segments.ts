import { InputError } from "@openstbench/core";
import { checkSegment } from "@openstbench/core/internal";
import type { Texts } from "./test-set.ts";

/** One output. A reference or its source shows where a short output is right, and the source also shows a copy. */
export type OffTargetSegment = {
  readonly hypothesis: string;
  readonly reference?: string;
  readonly references?: string | readonly string[];
  readonly source?: string;
  readonly sourceLang?: string;
};

/** Throws unless all that is given is text, as it may not be when the caller is JavaScript. */
export function textsOf(segment: unknown, name: string): Texts {
  const { hypothesis, reference, references, source, sourceLang } = (segment ?? {}) as OffTargetSegment;
  for (const [field, value] of Object.entries({ source, sourceLang })) {
    if (value === undefined || typeof value === "string") continue;
    throw new InputError({
      problem: `${name} has a ${field} that is not a string`,
      remedy: "Give text, or leave it out.",
    });
  }
  const hasReference = reference !== undefined || (references !== undefined && references?.length !== 0);
  return { ...checkSegment(hasReference ? segment : { hypothesis, reference: "" }, name), source, sourceLang };
}
