/** One score or one difference as a cell, with its notes as texts. */
import type { Comparison, Result, Score } from "@openstbench/core";
import { counted, hasVerdicts, isMuchOf, isSignificant, reasonOf } from "@openstbench/core/internal";
import { fixed, NO_VALUE, pText, signed } from "./numbers.ts";
import { type Cell, SMALLEST_MARK, skipsText } from "./score-table.ts";
import { shownOf } from "./verdicts.ts";

export const BLANK: Cell<string> = { value: NO_VALUE, asides: [], best: false, significant: false, notes: [] };

const sentence = (text: string) => (/[.!?。]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);

const intervalText = (interval: readonly number[] | undefined, decimals: number) =>
  interval ? [`[${interval.map((end) => fixed(end, decimals)).join(", ")}]`] : [];

function coverageNotes(score: Score, samples: number, decimals: number): string[] {
  const skips = skipsText(score);
  if (skips === "" && (score.value === null || score.scored >= samples)) return [];
  const accountedFor = Object.values(score.skipped).reduce((sum, count) => sum + count, score.scored);
  const scored = `${score.scored} of ${counted(Math.max(samples, accountedFor), "sample")} scored`;
  const [overAll, ofScored] = [score.valueOverAll, score.value].map((value) => fixed(value, decimals));
  const both = `; ${overAll} with missing outputs counted as empty, ${ofScored} without them`;
  return [`${scored}${skips && ` (skipped: ${skips})`}${typeof score.valueOverAll === "number" ? both : ""}`];
}

function notesOn(score: Score, samples: number, decimals: number): string[] {
  const { value, failed, reason = "no reason was given", incomplete, noRank, noInterval, meanOverLanguages } = score;
  const { unanswered = 0, valueOverAll } = score;
  const countsAbsentLanguage = typeof valueOverAll === "number" && noRank !== undefined && noRank !== noInterval;
  const notes = [
    value === null && `${failed ? "Could not run" : "No value"}: ${reasonOf(reason)}`,
    ...coverageNotes(score, samples, decimals),
    skipsText(score) === "" &&
      isMuchOf(unanswered, samples) &&
      `${unanswered} of ${samples} outputs are empty${score.rank ? ", which ranks do not put down to chance" : ""}`,
    meanOverLanguages && !countsAbsentLanguage && `Unweighted mean of the scores for ${meanOverLanguages.join(", ")}`,
    noInterval && `No interval${noRank === noInterval ? " and no rank" : ""}: ${noInterval}`,
    incomplete && `No verdict: it ${incomplete}`,
    !incomplete && noRank !== noInterval && noRank && `Not ranked: ${noRank}`,
  ];
  return notes.flatMap((note) => (note ? sentence(note) : []));
}

export function scoreCell(result: Result, score: Score | undefined, samples: number, decimals: number): Cell<string> {
  if (score === undefined) return { ...BLANK, notes: ["Not measured."] };
  // A result without verdicts has an interval only for the samples that were scored.
  const { value, interval } = hasVerdicts(result) ? shownOf(score) : score;
  const notes = notesOn(score, samples, decimals);
  return { ...BLANK, value: fixed(value, decimals), asides: intervalText(interval, decimals), notes };
}

/** `isUneven` says that one of the two scores gives no verdict. */
export function differenceCell(comparison: Comparison, samples: number, decimals: number, isUneven: boolean) {
  const { difference, interval, smallestDetectable, p, pHolm, noTest } = comparison;
  const notes = noTest === undefined ? [] : [sentence(`No test: ${noTest}`)];
  // The difference on the samples that a system chose to answer is the very number that misleads.
  if (p === null && isUneven) return { ...BLANK, notes };
  if (comparison.samples < samples) notes.push(`On the ${counted(comparison.samples, "sample")} that count for both.`);
  const asides = [
    ...intervalText(interval, decimals),
    ...(p === null ? [] : [pText(pHolm ?? p)]),
    ...(smallestDetectable === undefined ? [] : [`${SMALLEST_MARK} ${fixed(smallestDetectable, decimals)}`]),
  ];
  return { ...BLANK, value: signed(difference, decimals), asides, significant: isSignificant(comparison), notes };
}
