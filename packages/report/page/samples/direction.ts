import { expectedScripts, languagePolicy } from "@openstbench/language-policy";

const RIGHT_TO_LEFT = ["Arabic", "Hebrew", "Thaana", "Nko", "Syriac", "Adlam"];

const RIGHT_TO_LEFT_LETTER = new RegExp(`[${RIGHT_TO_LEFT.map((script) => `\\p{sc=${script}}`).join("")}]`, "u");

/** By the language or else by most words, where a browser would go by the first letter, which may be that of a name. */
export function directionOf(text: string, language: string | undefined): "ltr" | "rtl" {
  if (!RIGHT_TO_LEFT_LETTER.test(text)) return "ltr";
  const scripts = expectedScripts(language);
  if (scripts.length > 0 && scripts.every((script) => RIGHT_TO_LEFT.includes(script))) return "rtl";
  const words = text.match(/[\p{L}\p{M}]+/gu) ?? [];
  return 2 * words.filter((word) => RIGHT_TO_LEFT_LETTER.test(word)).length >= words.length ? "rtl" : "ltr";
}

/** A tag that a browser knows, for `German` or `zho_Hant` too, since it picks the font and the voice. Empty if there is none. */
export function languageTag(language: string | undefined): string {
  if (expectedScripts(language?.split(/[-_]/)[0]).length === 0) return "";
  const subtags = /^[a-z]{2,3}((?:[-_][a-z]{2,4})*)$/i.exec(language!)?.[1] ?? "";
  return languagePolicy(language).whisperLanguage + subtags.replaceAll("_", "-");
}
