import type { TextOutput } from "@openstbench/core";
import { isWhitespace, WHITESPACE } from "@openstbench/core/internal";

/** What is counted and timed: runs of non-space characters, or single code points. White space is never a unit. */
export type LatencyUnit = "word" | "char";

// White space as Python knows it, which is what wrote the logs.
const PATTERNS = { word: new RegExp(`[^${WHITESPACE}]+`, "g"), char: new RegExp(`[^${WHITESPACE}]`, "gu") };

export const isSpace = (character: string): boolean => character !== "" && isWhitespace(character.charCodeAt(0));

export const splitUnits = (text: string, unit: LatencyUnit): string[] => text.match(PATTERNS[unit]) ?? [];

/** Cuts a text after each unit, so that a piece is one unit with the spaces before it. */
export function piecesOf(text: string, unit: LatencyUnit): string[] {
  let start = 0;
  return splitUnits(text, unit).map((found) => {
    const from = start;
    start = text.indexOf(found, start) + found.length;
    return text.slice(from, start);
  });
}

export const textOf = (output: TextOutput): string => output.texts.join("").trim();

// A run asks once for each of some twenty metrics.
const known = { word: new WeakMap<TextOutput, number[]>(), char: new WeakMap<TextOutput, number[]>() };

/** For each unit of the text, the index of the piece whose time it has: the last one that touched it. */
export function pieceOfEachUnit(output: TextOutput, unit: LatencyUnit): readonly number[] {
  let pieces = known[unit].get(output);
  if (pieces !== undefined) return pieces;
  pieces = [];
  let insideWord = false;
  for (const [index, text] of output.texts.entries()) {
    let count = splitUnits(text, unit).length;
    if (unit === "word" && insideWord && !isSpace(text.charAt(0))) {
      pieces[pieces.length - 1] = index;
      count--;
    }
    for (; count > 0; count--) pieces.push(index);
    if (text !== "") insideWord = !isSpace(text.charAt(text.length - 1));
  }
  known[unit].set(output, pieces);
  return pieces;
}
