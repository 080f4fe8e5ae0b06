// The part of a text that shows its language, and how much of it there is.
import { remembering } from "@openstbench/core/internal";

/** Addresses, handles, placeholders and codes are ASCII, and need no space around them in Chinese. */
const ASCII_RUN = /[!-~]+/g;
const NO_WORD = /:\/\/|[a-z]\.[a-z]{2}|[@#_]\w|\d[A-Za-z]|[A-Za-z]\d/;
const MARKUP = /<\/?[A-Za-z][^<>]{0,100}>|&#?\w{2,8};/g;
const WORD = /[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)*/gu;

/** The words of a text, with one space between them. */
export function proseOf(text: string): string {
  const bare = text.normalize("NFC").replace(MARKUP, " ");
  const words = bare.replace(ASCII_RUN, (run) => (NO_WORD.test(run) ? " " : run)).match(WORD);
  return words?.join(" ") ?? "";
}

export const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Letters, where a Chinese character counts as three and a Hangul syllable as two, since they say about as much. */
export const lettersOf = (prose: string): number =>
  countOf(prose, /[\p{L}\p{M}]/gu) + 2 * countOf(prose, /\p{sc=Han}/gu) + countOf(prose, /\p{sc=Hangul}/gu);

/** Japanese has Chinese characters and kana, so both are kept for telling it from Chinese. */
const classOf = (script: string) =>
  script === "Han" ? "\\p{sc=Han}\\p{scx=Hiragana}\\p{scx=Katakana}" : `\\p{sc=${script}}`;

const runsOf = remembering((letters: string) => new RegExp(`[${letters}][${letters}\\p{M}'’]*`, "gu"));

/** The words that are in one of `scripts`, and the others. */
export function splitByScript(prose: string, scripts: readonly string[]): { own: string; foreign: string } {
  const runs = runsOf(scripts.map(classOf).join(""));
  return { own: prose.match(runs)?.join(" ") ?? "", foreign: prose.replace(runs, " ") };
}
