// How much of the default rule's error is only spelling: the edits that the rule `spoken` does not count.
import type { Warning } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { normalizerFor } from "@openstbench/text-norm/internal";
import { editDistance } from "./distance.ts";
import { normalizeForErrorRate, splitterBy, type Unit } from "./units.ts";

/** Of all edits. Two recognisers on LibriSpeech have about a hundredth. */
const SHARE_TO_WARN_OF = 0.25;

/** In UTF-16 units a side. A longer text is not worth aligning twice. */
const LONGEST_TEXT = 20_000;

const digitsIn = (units: readonly string[]) => units.join("").replace(/\D/g, "");

/** The words as they are written. A long one is taken for text without spaces, and goes by characters. */
const piecesOf = (text: string) => new Set(text.split(" ").flatMap((word) => (word.length > 24 ? [...word] : word)));

const MOST_REMEMBERED = 50_000;

/** Gives the function that says how many of a segment's `edits` are spelling. */
export function spellingCounter(unit: Unit, targetLang: string | undefined) {
  const spoken = normalizerFor("spoken", targetLang);
  const split = splitterBy(unit, "spoken", spoken);
  const known = new Map<string, boolean>();

  /** Whether the two rules can disagree over it. */
  function hasOtherSpellings(piece: string): boolean {
    if (known.size > MOST_REMEMBERED) known.clear();
    if (!known.has(piece)) {
      known.set(piece, /\d/.test(piece) || spoken.normalize([piece])[0] !== normalizeForErrorRate(piece, targetLang));
    }
    return known.get(piece)!;
  }

  const mayBeRespelled = (pieces: Set<string>, others: Set<string>) =>
    [...pieces].some((piece) => !others.has(piece) && hasOtherSpellings(piece));

  return (reference: string, hypothesis: string, edits: number): number => {
    if (edits === 0 || Math.max(reference.length, hypothesis.length) > LONGEST_TEXT) return 0;
    // Most errors are one plain word for another. Those segments are spared the slower rule.
    const [written, transcribed] = [piecesOf(reference), piecesOf(hypothesis)];
    if (!mayBeRespelled(written, transcribed) && !mayBeRespelled(transcribed, written)) return 0;
    const [expected, heard] = split(reference, hypothesis);
    // A wrong number takes fewer edits in digits than in words, and is wrong all the same.
    if (Math.max(expected.length, heard.length) > LONGEST_TEXT || digitsIn(expected) !== digitsIn(heard)) return 0;
    return Math.max(0, edits - editDistance(expected, heard, "the segment"));
  };
}

/** The message has no figure, so that it is shown once for all systems and both rates. */
export function spellingWarnings(spellingEdits: number, edits: number): Warning[] {
  if (edits === 0 || spellingEdits < SHARE_TO_WARN_OF * edits) return [];
  const message =
    "Spelling alone makes much of the error: the texts differ in how they write what is said alike, such as numbers, " +
    `optional marks or forms of a letter. To count only what is heard, give ${optionWord("textNorm", "spoken")}.`;
  return [{ code: "spelling-errors", message }];
}
