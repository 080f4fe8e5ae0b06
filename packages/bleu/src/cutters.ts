// sacreBLEU's tokenizers. `test/plain.ts` has them as regular expressions.
import { Cut, trimWhitespace } from "@openstbench/core/internal";

/** A tokenizer in two steps: rewrite the text, then find the tokens in what results. */
export type Tokenization = { readonly rewrite: (text: string) => string; readonly cut: Cut };

const MARKUP = /[<&\n]/;

function removeMarkup(text: string): string {
  if (!MARKUP.test(text)) return text;
  return text
    .replaceAll("<skipped>", "")
    .replaceAll("-\n", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
}

/** The rules of mteval-v14's international mode. */
const spaceOutPunctuation = (text: string) =>
  text
    .replace(/(\P{N})(\p{P})/gu, "$1 $2 ")
    .replace(/(\p{P})(\P{N})/gu, " $1 $2")
    .replace(/\p{S}/gu, " $& ");

const unchanged = (text: string) => text;

export const TOKENIZATIONS = {
  "13a": { rewrite: removeMarkup, cut: Cut.As13a },
  zh: { rewrite: trimWhitespace, cut: Cut.AsZh },
  intl: { rewrite: spaceOutPunctuation, cut: Cut.AtWhitespace },
  char: { rewrite: unchanged, cut: Cut.Characters },
  none: { rewrite: unchanged, cut: Cut.AtWhitespace },
} as const satisfies Record<string, Tokenization>;
