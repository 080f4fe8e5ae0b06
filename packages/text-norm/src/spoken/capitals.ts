// Capitals can hide what tells two words apart: ΠΟΤΕ is πότε or ποτέ, and MASSE is Masse or Maße. No one form of a text
// serves for both, so such a word loses the difference in all the texts of a comparison, and every other word keeps it.
import { compiled, holds, type Rewrite } from "../rewriting.ts";

const HIDDEN_BY_CAPITALS = "[\\p{Script=Greek}ß]";
const WORD_IN_CAPITALS = "(?<![\\p{L}\\p{M}])(?:\\p{Lu}\\p{M}*){2,100}(?![\\p{L}\\p{M}])";

const asCapitalsShow = (word: string): string =>
  holds(word, "\\p{Script=Greek}") ? word.normalize("NFD").replace(compiled("\\p{M}"), "") : word.replaceAll("ß", "ss");

export function normalizedTogether(texts: readonly string[], normalize: Rewrite): string[] {
  const normalized = texts.map((text) => normalize(text));
  if (!normalized.some((text) => holds(text, HIDDEN_BY_CAPITALS))) return normalized;
  const capitals = texts.flatMap((text) => text.match(compiled(WORD_IN_CAPITALS)) ?? []).join(" ");
  const unsure = new Set(normalize(capitals).split(" ").map(asCapitalsShow));
  const settled = (word: string) => (unsure.has(asCapitalsShow(word)) ? asCapitalsShow(word) : word);
  return capitals === "" ? normalized : normalized.map((text) => text.split(" ").map(settled).join(" "));
}
