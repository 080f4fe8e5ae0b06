import { OptionError } from "../errors.ts";

/** A test of an option's value, and what to call the values that pass it. */
export type OptionRule = readonly [accepts: (value: unknown) => boolean, expected: string];

export const FLAG: OptionRule = [(value) => typeof value === "boolean", "true or false"];
export const LANGUAGE: OptionRule = [(value) => typeof value === "string", 'a language code such as "de"'];
export const POSITIVE: OptionRule = [(value) => Number.isFinite(value) && Number(value) > 0, "a number above 0"];

export const oneOf = (choices: readonly unknown[]): OptionRule => [
  (value) => choices.includes(value),
  choices.join(" or "),
];

export const wholeNumber = (least: number, most: number): OptionRule => [
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  `a whole number from ${least} to ${most}`,
];

/** A mistyped option would otherwise be ignored, and the score taken for one that it had shaped. */
export function checkOptions<Options extends object>(
  metric: string,
  options: Options,
  rules: Record<keyof Options, OptionRule>,
): void {
  const remedy = `Pass an object with any of ${Object.keys(rules).join(", ")}.`;
  if (typeof options !== "object" || options === null) {
    throw new OptionError({ problem: `${metric} got ${JSON.stringify(options)} for its options`, remedy });
  }
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, key)) throw new OptionError({ problem: `${metric} has no option "${key}"`, remedy });
    const [accepts, expected] = rules[key as keyof Options];
    if (accepts(value)) continue;
    const shown = typeof value === "number" ? value : JSON.stringify(value);
    throw new OptionError({ problem: `${metric} got ${shown} for "${key}"`, remedy: `Give ${expected}.` });
  }
}
