// Patterns are kept as text and compiled on first use. V8 parses a literal when its module loads, and each Unicode
// property in one would add to the start of every run.
import { remembering } from "@openstbench/core/internal";

export type Rewrite = (text: string) => string;

/** Replaces every match of a pattern. A function gets the match, and then its groups. */
export type Step = readonly [pattern: string, replacement: string | ((...groups: string[]) => string)];

/** Global, so use it with the methods of strings: its own `test` and `exec` keep a position. */
export const compiled = remembering((pattern: string) => new RegExp(pattern, "gu"));

export const holds = (text: string, pattern: string): boolean => text.search(compiled(pattern)) >= 0;

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** The steps, one after another. */
export function rewriting(steps: readonly Step[]): Rewrite {
  let patterns: RegExp[] | undefined;
  return (text) => {
    patterns ??= steps.map(([pattern]) => compiled(pattern));
    // `replace` has an overload for each kind of replacement, and none for their union.
    return patterns.reduce((result, pattern, at) => result.replace(pattern, steps[at]![1] as string), text);
  };
}

/**
 * In UTF-16 units. V8's patterns run out of stack on a word, or a run of spaces, of several millions,
 * and NFKC can make a word six times as long.
 */
const LONGEST_PIECE = 500_000;

/** Cuts a longer text, at a space where it has one. */
export const inPieces =
  (rewrite: Rewrite): Rewrite =>
  (text) => {
    if (text.length <= LONGEST_PIECE) return rewrite(text);
    const pieces: string[] = [];
    for (let start = 0; start < text.length; ) {
      const most = text.slice(start, start + LONGEST_PIECE);
      const length = (most.length === LONGEST_PIECE && most.lastIndexOf(" ") + 1) || most.length;
      pieces.push(rewrite(most.slice(0, length)).trim());
      start += length;
    }
    return pieces.filter(Boolean).join(" ");
  };

/** A table that is written as `key:value key:value`, and read on first use. `_` stands for a space in a value. */
export function packedTable(entries: string): (key: string) => string | undefined {
  let table: Map<string, string> | undefined;
  const entryOf = (entry: string) => entry.replaceAll("_", " ").split(":") as [string, string];
  return (key) => {
    table ??= new Map(entries.trim().split(/\s+/).map(entryOf));
    return table.get(key);
  };
}
