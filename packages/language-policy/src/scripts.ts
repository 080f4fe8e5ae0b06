import { findLanguage } from "./languages.ts";
import { subtagsOf } from "./policy.ts";

const SCRIPT_SUBTAGS = new Map([
  ["latn", "Latin"],
  ["cyrl", "Cyrillic"],
  ["arab", "Arabic"],
  ["deva", "Devanagari"],
  ["hans", "Han"],
  ["hant", "Han"],
]);

/**
 * The Unicode scripts that a language is written in, by the names that `\p{Script=…}` takes. A script in the code
 * decides, as in `sr-Latn`. Empty where the language is unknown.
 */
export function expectedScripts(code: string | null | undefined): readonly string[] {
  const [primary = "", ...rest] = subtagsOf(code);
  const stated = rest.map((subtag) => SCRIPT_SUBTAGS.get(subtag)).find((script) => script !== undefined);
  return stated ? [stated] : (findLanguage(primary)?.scripts ?? []);
}
