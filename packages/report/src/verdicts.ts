/** Who is best, as the engine has judged it, and what stands in for that where it has not. */
import type { Comparison, MetricInfo, Rank, Result, Score, Scores } from "@openstbench/core";
import { hasVerdicts, judgedValue, signOf, withShortfall } from "@openstbench/core/internal";
import { own } from "./numbers.ts";

export type Entrant = { readonly name: string; readonly samples: number; readonly scores: Scores };

/** The number that stands for a system, with missing outputs counted where they can be. */
export function shownOf(score: Score): Pick<Score, "value" | "interval"> {
  return typeof score.valueOverAll === "number"
    ? { value: score.valueOverAll, interval: score.intervalOverAll }
    : score;
}

/** What a chart may draw: a score that leaves out much would look better than it is. */
export const drawnOf = (score: Score | undefined) =>
  typeof score?.value === "number" && score.incomplete === undefined ? shownOf(score) : undefined;

/** A result without verdicts says nothing of the samples or languages that a system lacks, but the other systems do. */
function withCoverage<Own extends Pick<Entrant, "samples" | "scores">>(entrant: Own, all: readonly Own[]): Own {
  const most = Math.max(...all.map(({ samples }) => samples));
  const languagesOf = (score: Score | undefined) => score?.meanOverLanguages?.length ?? 1;
  const scores = Object.entries(entrant.scores).map(([id, stored]): [string, Score] => {
    const absent = most - entrant.samples;
    const asIfSkipped = { value: stored.value, scored: stored.scored, skipped: { ...stored.skipped, absent } };
    const { incomplete } = withShortfall(absent > 0 ? asIfSkipped : stored);
    const lacksLanguage = all.some(({ scores }) => languagesOf(own(scores, id)) > languagesOf(stored));
    const noRank = stored.value !== null && lacksLanguage ? "it lacks a language" : undefined;
    return [id, { incomplete, noRank, ...stored }];
  });
  return { ...entrant, scores: Object.fromEntries(scores) };
}

/** Holds a result that was stored without verdicts to the rule of coverage, as far as it can be with no samples. */
export function withVerdicts(result: Result): Result {
  if (hasVerdicts(result)) return result;
  const systems = result.systems.map((system) => ({
    ...withCoverage(system, result.systems),
    groups: system.groups.map((group) => withCoverage(group, [group])),
  }));
  const comparisons = result.comparisons.map((comparison): Comparison => {
    const leavesOut = systems.some(({ name, scores }) => {
      const score = own(scores, comparison.metric);
      if (score === undefined || (name !== comparison.system && name !== comparison.baseline)) return false;
      return score.incomplete || score.noRank || ("valueOverAll" in score && comparison.samples <= score.scored);
    });
    return leavesOut ? { ...comparison, p: null, noTest: "the stored test left out missing outputs" } : comparison;
  });
  return { ...result, systems, comparisons };
}

export const isRanked = (result: Result) => hasVerdicts(result) && result.resampling?.draws !== 0;

/** The scores that get the star. With no tests to go by, those with the best value, unless all are equal. */
export function bestOf(result: Result, scores: readonly (Score | undefined)[], { better }: MetricInfo): Score[] {
  const valued = scores.filter((score): score is Score => typeof score?.value === "number");
  if (isRanked(result)) return valued.filter(({ leads }) => leads);
  const contenders = valued.filter(({ incomplete, noRank }) => incomplete === undefined && noRank === undefined);
  const values = contenders.map((score) => judgedValue(score)!);
  if (new Set(values).size < 2) return [];
  const best = better === "higher" ? Math.max(...values) : Math.min(...values);
  return contenders.filter((score) => judgedValue(score) === best);
}

/** A, B, … Z, AA, as a spreadsheet names its columns. */
const letterOf = (number: number): string =>
  number === 0 ? "" : letterOf(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26));

export const rankText = ({ best, worst, cluster }: Rank) =>
  `${letterOf(cluster)} ${best === worst ? best : `${best}–${worst}`}`;

const listed = (entrants: readonly Entrant[]) => new Intl.ListFormat("en-GB").format(entrants.map(({ name }) => name));

/** Who wins by a metric, or that nobody does. `undefined` if a program has taken the leaders out of the result. */
export function verdictSentence(
  id: string,
  { label, better }: MetricInfo,
  entrants: readonly Entrant[],
): string | undefined {
  const having = (has: (score: Score) => unknown) =>
    entrants.filter(({ scores }) => Object.hasOwn(scores, id) && has(scores[id]!));
  const ranked = having(({ rank }) => rank);
  if (ranked.length === 1) return `${label}: nobody wins, as only ${listed(ranked)} can be ranked.`;
  if (ranked.length === 0) return `${label}: nobody wins, as no system can be ranked.`;
  const meritOf = ({ scores }: Entrant) => signOf({ better }) * judgedValue(scores[id]!)!;
  const lossesOf = ({ scores }: Entrant) => scores[id]!.rank!.best;
  const [first, ...level] = having(({ leads }) => leads).sort(
    (a, b) => lossesOf(a) - lossesOf(b) || meritOf(b) - meritOf(a),
  );
  if (first === undefined) return undefined;
  const unranked = entrants.filter((entrant) => !ranked.includes(entrant));
  const rest = unranked.length === 0 ? "" : `; ${listed(unranked)} ${unranked.length > 1 ? "are" : "is"} not ranked`;
  if (level.length === 0) return `${label}: ${first.name} wins${rest}.`;
  return `${label}: nobody wins, as ${listed(level)} cannot be told from ${first.name}${rest}.`;
}
