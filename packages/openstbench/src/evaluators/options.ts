import { type AudioLike, OptionError, type WorkContext } from "@openstbench/core";
import { type OptionRule, wholeNumber } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";
import type { Device } from "@openstbench/runtime";

/** What every evaluator that runs models takes. */
export type EvaluatorOptions = WorkContext & {
  /** Default: `cpu`. */
  readonly device?: Device;
  readonly threads?: number;
  /** The folder in which per-sample results are kept, or `false` for none. */
  readonly cache?: string | boolean;
};

/** A folder or a list of clips by its path or `file:` URL, clips in a list or by id, or one clip. */
export type Clips = Input<AudioLike> | AudioLike;

// Types stop a wrong option in TypeScript. These rules stop it in JavaScript, where it would pass for a setting in force.
export const TEXT: OptionRule = [(value) => typeof value === "string", "a string"];
export const OBJECT: OptionRule = [(value) => typeof value === "object" && value !== null, "an object"];
export const INPUT: OptionRule = [(value) => TEXT[0](value) || OBJECT[0](value), "a path or a list"];
export const LIST: OptionRule = [Array.isArray, "a list"];

export const WORK_RULES = {
  signal: OBJECT,
  onProgress: [(value) => typeof value === "function", "a function"],
} satisfies Record<keyof WorkContext, OptionRule>;

export const EVALUATOR_RULES = {
  ...WORK_RULES,
  device: TEXT,
  threads: wholeNumber(1, 4096),
  cache: [(value) => typeof value === "string" || typeof value === "boolean", "a folder, or false"],
} satisfies Record<keyof EvaluatorOptions, OptionRule>;

export const bothGiven = (first: string, second: string) =>
  new OptionError({ problem: `both ${first} and ${second} were given`, remedy: "Give one of them." });
