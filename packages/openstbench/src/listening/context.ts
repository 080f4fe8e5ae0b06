import type { ResultWarning, WorkContext } from "@openstbench/core";
import type { EvaluateOptions } from "@openstbench/engine";
import type { MetricSettings } from "../catalogue/settings.ts";

/** What it takes to run the recogniser. */
export type Recognition = WorkContext &
  Pick<EvaluateOptions, "cache" | "runner"> & { readonly settings: MetricSettings };

export type Listening = Recognition & {
  readonly clipFolder: string;
  /** Whether a metric asks when the output speaks. */
  readonly needsSpeaking: boolean;
  warn(warning: ResultWarning): void;
};
