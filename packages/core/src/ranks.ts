// Ranges and clusters by the rule of WMT's general task (Kocmi et al., 2024), on our own paired tests.
// The engine ranks all systems with it, and the page those that its reader has chosen.
import { isMuchOf } from "./coverage.ts";
import { type Comparison, isSignificant, type MetricInfo, type Rank, type Score } from "./result.ts";

/** Turns a score so that higher is better. */
export const signOf = ({ better }: Pick<MetricInfo, "better">) => (better === "higher" ? 1 : -1);

/** A talk that is left out spreads the draws, and could so hide the very loss that it causes. It is no matter of chance. */
const forfeits = (worse: Score, better: Score, samples: number) =>
  isMuchOf((worse.unanswered ?? 0) - (better.unanswered ?? 0), samples);

/** The name of the system that beats the other of a pair, if one does. */
export function winnerOf(pair: Comparison, info: MetricInfo, scoreOf: (name: string) => Score): string | undefined {
  if (pair.difference === 0) return undefined;
  const isAhead = signOf(info) * pair.difference > 0;
  const [ahead, behind] = isAhead ? [pair.system, pair.baseline] : [pair.baseline, pair.system];
  return isSignificant(pair) || forfeits(scoreOf(behind), scoreOf(ahead), pair.samples) ? ahead : undefined;
}

/** `bestFirst` is sorted by score. A line is drawn where every system above it beats every system below. */
export function ranksOf<System>(
  bestFirst: readonly System[],
  beats: (winner: System, loser: System) => boolean,
): Map<System, Rank> {
  const lossesOf = (system: System) => bestFirst.filter((other) => beats(other, system)).length;
  // A pair is tested on the samples that count for both, so a win can run against the order of the scores.
  const ordered = bestFirst.toSorted((a, b) => lossesOf(a) - lossesOf(b));
  const ranks = new Map<System, Rank>();
  let cluster = 1;
  for (const [place, system] of ordered.entries()) {
    const wins = ordered.filter((other) => beats(system, other)).length;
    ranks.set(system, { best: lossesOf(system) + 1, worst: ordered.length - wins, cluster });
    const [above, below] = [ordered.slice(0, place + 1), ordered.slice(place + 1)];
    if (above.every((winner) => below.every((loser) => beats(winner, loser)))) cluster++;
  }
  return ranks;
}

/** Each system's rank, and whether it is the best or cannot be told from the best. */
export function placingsOf<System>(
  bestFirst: readonly System[],
  beats: (winner: System, loser: System) => boolean,
): Map<System, Pick<Score, "rank" | "leads">> {
  const ranks = ranksOf(bestFirst, beats);
  const [top] = ranks.keys();
  const leads = (system: System) => (ranks.size > 1 && !beats(top!, system)) || undefined;
  return new Map([...ranks].map(([system, rank]) => [system, { rank, leads: leads(system) }]));
}
