// Ranges and clusters by the rule of WMT's general task (Kocmi et al., 2024), on our own paired tests.
import type { Comparison, MetricInfo, Rank, Score } from "@openstbench/core";
import { isMuchOf, isSignificant, judgedValue } from "@openstbench/core/internal";
import type { Contender } from "./comparisons.ts";

export type Standing = Pick<Score, "rank" | "noRank" | "leads">;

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

const languagesAnswered = ({ rows, outcomes }: Contender) =>
  [...rows].filter(([, some]) => some.some((row) => outcomes[row] === "answered")).map(([language]) => language);

/** Why each contender stays out of the ranking, if it does. */
function exclusionsOf(
  contenders: readonly Contender[],
  unranked: ReadonlyMap<Contender, string>,
): (string | undefined)[] {
  const answered = contenders.map(languagesAnswered);
  const languages = [...new Set(answered.flat())];
  return contenders.map(({ score, rows }, at) => {
    const lacking = languages.filter((language) => !answered[at]!.includes(language));
    if (lacking.length > 0) return `it has no output${rows.size > 1 ? ` in ${lacking.join(", ")}` : ""}`;
    return score.incomplete ? `it ${score.incomplete}` : unranked.get(contenders[at]!);
  });
}

/** A talk that is left out spreads the draws, and could so hide the very loss that it causes. It is no matter of chance. */
const forfeits = (worse: Score, better: Score, samples: number) =>
  isMuchOf((worse.unanswered ?? 0) - (better.unanswered ?? 0), samples);

/** A standing for each contender, from the tests of all their pairs. Without `pairs`, only who is out is known. */
export function standingsOf(
  contenders: readonly Contender[],
  pairs: readonly Comparison[] | undefined,
  { better }: MetricInfo,
  unranked: ReadonlyMap<Contender, string>,
): Standing[] {
  const exclusions = exclusionsOf(contenders, unranked);
  if (pairs === undefined) return exclusions.map((noRank) => ({ noRank }));
  const sign = better === "higher" ? 1 : -1;
  const bestFirst = contenders
    .filter((_, at) => exclusions[at] === undefined)
    .toSorted((a, b) => sign * (judgedValue(b.score)! - judgedValue(a.score)!))
    .map(({ system }) => system.name);
  const among = pairs.filter(({ baseline, system }) => bestFirst.includes(baseline) && bestFirst.includes(system));
  if (bestFirst.length > 1 && among.every(({ p }) => p === null)) {
    const untested = among[0]?.noTest ?? "the systems have no scored sample in common";
    return exclusions.map((noRank = untested) => ({ noRank }));
  }

  const beaten = new Map(bestFirst.map((name) => [name, new Set<string>()]));
  const scores = new Map(contenders.map(({ system, score }) => [system.name, score]));
  for (const pair of among.filter(({ difference }) => difference !== 0)) {
    const [winner, loser] = sign * pair.difference > 0 ? [pair.system, pair.baseline] : [pair.baseline, pair.system];
    if (isSignificant(pair) || forfeits(scores.get(loser)!, scores.get(winner)!, pair.samples))
      beaten.get(winner)!.add(loser);
  }
  const beats = (winner: string, loser: string) => beaten.get(winner)!.has(loser);
  const ranks = ranksOf(bestFirst, beats);
  const [top] = ranks.keys();
  return contenders.map(({ system: { name } }, at) => {
    if (!ranks.has(name)) return { noRank: exclusions[at] };
    return { rank: ranks.get(name), leads: (ranks.size > 1 && !beats(top!, name)) || undefined };
  });
}
