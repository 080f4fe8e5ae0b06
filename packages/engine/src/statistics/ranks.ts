import type { Comparison, MetricInfo, Score } from "@openstbench/core";
import { judgedValue, placingsOf, signOf, winnerOf } from "@openstbench/core/internal";
import type { Contender } from "./comparisons.ts";

export type Standing = Pick<Score, "rank" | "noRank" | "leads">;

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

/** A standing for each contender, from the tests of all their pairs. Without `pairs`, only who is out is known. */
export function standingsOf(
  contenders: readonly Contender[],
  pairs: readonly Comparison[] | undefined,
  info: MetricInfo,
  unranked: ReadonlyMap<Contender, string>,
): Standing[] {
  const exclusions = exclusionsOf(contenders, unranked);
  if (pairs === undefined) return exclusions.map((noRank) => ({ noRank }));
  const sign = signOf(info);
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
  for (const pair of among) {
    const winner = winnerOf(pair, info, (name) => scores.get(name)!);
    if (winner !== undefined) beaten.get(winner)!.add(winner === pair.system ? pair.baseline : pair.system);
  }
  const placings = placingsOf(bestFirst, (winner, loser) => beaten.get(winner)!.has(loser));
  return contenders.map(({ system }, at) => placings.get(system.name) ?? { noRank: exclusions[at] });
}
