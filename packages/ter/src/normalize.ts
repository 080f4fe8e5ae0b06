import { spaceOutWestern, splitOnWhitespace, trimWhitespaceEnd } from "@openstbench/core/internal";
import type { Settings } from "./settings.ts";

/** Kana are absent: sacreBLEU's rules for them are anchored where they can never match. */
const CHINESE_CHARACTER = /[\u2e80-\u2eff\u31c0-\u31ef\u3200-\u4dbf\u4e00-\u9fff\uf900-\ufaff\ufe30-\ufe4f]/g;

const ASIAN_PUNCTUATION = /[、。\u3008-\u3011\u3014-\u301f\uff61-\uff65・．，？：；！＂（）]/g;

/** Tercom's preparation of a text. Whitespace divides the words of what it returns. */
export function normalize(text: string, { caseSensitive, normalized, noPunct, asianSupport }: Settings): string {
  let result = trimWhitespaceEnd(caseSensitive ? text : text.toLowerCase());
  if (normalized) result = spaceOutWestern(result);
  if (normalized && asianSupport) result = result.replace(CHINESE_CHARACTER, " $& ").replace(ASIAN_PUNCTUATION, " $& ");
  if (noPunct) result = result.replace(/[.,?:;!"()]/g, "");
  if (noPunct && asianSupport) result = result.replace(ASIAN_PUNCTUATION, "");
  return result;
}

/** sacreBLEU prepares a reference twice, and the second time can split further: "it's." ends as "it 's .". */
export function normalizeReference(text: string, settings: Settings): string {
  const once = normalize(text, settings);
  return settings.normalized ? normalize(splitOnWhitespace(once).join(" "), settings) : once;
}
