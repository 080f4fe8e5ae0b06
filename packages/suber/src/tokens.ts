// A cue's text as the tokens that SubER counts: its words, and a break after each line.
import type { Cue } from "@openstbench/core";
import { remembering, spaceOutWestern, splitOnWhitespace, tokensOf, zhTokens } from "@openstbench/core/internal";
import type { Settings } from "./settings.ts";

const END_OF_LINE = -1;
const END_OF_BLOCK = -2;

/** Breaks are below 0, and words are numbered from 0 up. */
export const isBreak = (token: number): boolean => token < 0;

/** The only markup that the tool removes. */
const ONE_LETTER_TAG = /<\/?[^>]>/gu;

const ASCII_PUNCTUATION_AND_ELLIPSIS = /[!-/:-@[-`{-~…]/g;

export const withoutShortTags = (line: string): string => line.replace(ONE_LETTER_TAG, "");

export const scoredLines = ({ lines, markedUp = lines }: Cue, { asShown }: Settings): readonly string[] =>
  asShown ? lines : markedUp.map(withoutShortTags);

/** A word that is all punctuation stays, such as the dash that opens a speaker's turn. */
function normalized(word: string, { tokenizer }: Settings): string {
  const lower = word.toLowerCase();
  return lower.replace(tokenizer === "tercom" ? ASCII_PUNCTUATION_AND_ELLIPSIS : /\p{P}/gu, "") || lower;
}

/** Each stretch between spaces is tokenised by itself, so MeCab sees no context beyond it. */
function piecesOf(word: string, settings: Settings): string[] {
  const { cased, tokenizer } = settings;
  const text = cased ? word : normalized(word, settings);
  if (tokenizer === "tercom") return cased ? splitOnWhitespace(spaceOutWestern(text)) : [text];
  return tokenizer === "zh" ? zhTokens(text) : splitOnWhitespace(tokensOf(text, tokenizer).join(" "));
}

/** Gives cues as integers, which are equal where the tokens are. It keeps every word, so make one for each pair. */
export function cueTokenizer(settings: Settings): (cue: Cue) => number[] {
  const numbers = new Map<string, number>();
  const numberOf = (piece: string) => numbers.get(piece) ?? numbers.set(piece, numbers.size).size - 1;
  const tokensOfWord = remembering((word: string) => piecesOf(word, settings).map(numberOf));
  return (cue) => {
    const tokens: number[] = [];
    for (const line of scoredLines(cue, settings)) {
      const words = splitOnWhitespace(line);
      for (const word of words) for (const token of tokensOfWord(word)) tokens.push(token);
      if (words.length > 0) tokens.push(END_OF_LINE);
    }
    if (tokens.length > 0) tokens[tokens.length - 1] = END_OF_BLOCK;
    return tokens;
  };
}
