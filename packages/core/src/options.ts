// Types stop a wrong option in TypeScript. These checks stop it in JavaScript, where it would be ignored in silence.
import { OptionError } from "./errors.ts";

/** A test of an option's value, and what to call the values that pass it. */
export type OptionRule = readonly [accepts: (value: unknown) => boolean, expected: string];

export const FLAG: OptionRule = [(value) => typeof value === "boolean", "true or false"];
export const LANGUAGE: OptionRule = [(value) => typeof value === "string", 'a language code such as "de"'];
export const POSITIVE: OptionRule = [(value) => Number.isFinite(value) && Number(value) > 0, "a number above 0"];
export const NOT_NEGATIVE: OptionRule = [
  (value) => Number.isFinite(value) && Number(value) >= 0,
  "a number, 0 or more",
];

export const oneOf = (choices: readonly unknown[]): OptionRule => [
  (value) => choices.includes(value),
  choices.join(" or "),
];

export const wholeNumber = (least: number, most: number): OptionRule => [
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  `a whole number from ${least} to ${most}`,
];

/** Refuses, by name, an option that `owner` does not have. One that is `undefined` counts as not given. */
export function refuseOtherOptions(owner: string, options: unknown, names: readonly string[]): void {
  const remedy = `Pass an object with any of ${names.join(", ")}.`;
  if (typeof options !== "object" || options === null) {
    throw new OptionError({ problem: `${owner} got ${JSON.stringify(options)} for its options`, remedy });
  }
  const [unknown] = Object.entries(options).find(([name, value]) => value !== undefined && !names.includes(name)) ?? [];
  if (unknown !== undefined) throw new OptionError({ problem: `${owner} has no option "${unknown}"`, remedy });
}

/** The same, where the compiler can check that `names` lists every option of the type. */
export function checkOptionNames<Options extends object, const Name extends keyof Options & string>(
  owner: string,
  options: Options,
  names: readonly Name[] & ([keyof Options] extends [Name] ? unknown : { lacks: Exclude<keyof Options, Name> }),
): void {
  refuseOtherOptions(owner, options, names);
}

/** Checks the options' names and their values. */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: Record<keyof Options, OptionRule>,
): void {
  refuseOtherOptions(owner, options, Object.keys(rules));
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const [accepts, expected] = rules[key as keyof Options];
    if (accepts(value)) continue;
    const shown = typeof value === "number" ? value : JSON.stringify(value);
    throw new OptionError({ problem: `${owner} got ${shown} for "${key}"`, remedy: `Give ${expected}.` });
  }
}
