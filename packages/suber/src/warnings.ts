import type { Cue, Warning } from "@openstbench/core";
import { splitOnWhitespace } from "@openstbench/core/internal";
import type { Settings } from "./settings.ts";
import { withoutShortTags } from "./tokens.ts";

export const SEARCH_LIMITED: Warning = {
  code: "search-limited",
  message:
    "SubER's search met its limits where the two files have no gap in common for long, so it may count too many " +
    "edits there, as the reference tool does.",
};

const MARKUP_SCORED: Warning = {
  code: "markup-scored",
  message:
    'Markup such as <font> or {\\an8} is scored as text, as by the reference tool. Set "asShown" to leave it out.',
};

const UNSPACED_TEXT: Warning = {
  code: "unspaced-language",
  message:
    "SubER counts words between spaces, which this script lacks, so a whole line may be one word. " +
    "It divides Chinese and Japanese if that is the target language.",
};

/** Longer than a name that is quoted in another language. */
const UNSPACED_RUN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]{6}/u;

const wordsIn = (lines: readonly string[]) => splitOnWhitespace(lines.map(withoutShortTags).join(" ")).join(" ");

export function warningsOf({ lines, markedUp }: Cue, { asShown, tokenizer }: Settings): Warning[] {
  const warnings: Warning[] = [];
  if (!asShown && markedUp && wordsIn(markedUp) !== wordsIn(lines)) warnings.push(MARKUP_SCORED);
  if (tokenizer === "tercom" && lines.some((line) => UNSPACED_RUN.test(line))) warnings.push(UNSPACED_TEXT);
  return warnings;
}
