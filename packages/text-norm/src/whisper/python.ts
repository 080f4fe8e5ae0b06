// Where Python's strings and regular expressions differ from JavaScript's.
import { WHITESPACE } from "@openstbench/core/internal";
import tables from "../../assets/whisper.json" with { type: "json" };
import { compiled, holds, isAscii, type Rewrite } from "../rewriting.ts";

const WORD_CHARACTER = "[\\p{L}\\p{N}_]";

/** Python's `\s`, `\d`, and `\b` before and after a letter or digit. All of them know every script. */
export const SPACE = `[${WHITESPACE}]`;
export const DIGIT = "\\p{Nd}";
export const WORD_START = `(?<!${WORD_CHARACTER})`;
export const WORD_END = `(?!${WORD_CHARACTER})`;

/** Planes 4 to 13, of which no version of Unicode has assigned anything. */
const FIRST_STAND_IN = 0x40000;
const LAST_STAND_IN = 0xdffff;

let newerCharacter: string | undefined;

/**
 * Runs `rewrite` as under Unicode 14, which Python 3.11 has, whatever this engine's version is. To that Python a later
 * character has no case and no category, so one that still has none stands in for it meanwhile.
 */
export function underUnicode14(text: string, rewrite: Rewrite): string {
  if (isAscii(text)) return rewrite(text);
  newerCharacter ??= `[${tables.unassigned.replace(/(\w+) ?/g, "\\u{$1}")}](?<=\\p{Assigned})`;
  if (!holds(text, newerCharacter)) return rewrite(text);

  const taken = new Set(text);
  const standIns = new Map<string, string>();
  let code = FIRST_STAND_IN;
  for (const character of new Set(text.match(compiled(newerCharacter)))) {
    while (taken.has(String.fromCodePoint(code))) code++;
    if (code <= LAST_STAND_IN) standIns.set(character, String.fromCodePoint(code++));
  }
  const swapped = (from: string, table: Map<string, string>) => [...from].map((it) => table.get(it) ?? it).join("");
  const originals = new Map([...standIns].map(([character, standIn]) => [standIn, character]));
  return swapped(rewrite(swapped(text, standIns)), originals);
}
