/** The tests of all pairs, in few bytes: a page holds them for every metric in every group. */
import type { Comparison, Result, SystemResult } from "@openstbench/core";
import { groupedBy, SIGNIFICANCE_LEVEL, winnerOf } from "@openstbench/core/internal";
import { own, rounded } from "./numbers.ts";

/** Systems go by their places in the run. `p` is corrected where that was asked for, or says why there is no test. */
type Pair = readonly [
  first: number,
  second: number,
  secondLessFirst: number,
  p: number | string,
  winner: number | null,
  interval?: readonly number[],
];

/** By metric id. */
export type Pairs = Readonly<Record<string, readonly Pair[]>>;

export function pairsOf(
  result: Result,
  systems: readonly Pick<SystemResult, "name" | "scores">[],
  comparisons: readonly Comparison[],
): Pairs {
  const places = new Map(result.systems.map(({ name }, place) => [name, place]));
  const scores = new Map(systems.map(({ name, scores }) => [name, scores]));
  const scoreOf = (name: string, metric: string) => own(scores.get(name), metric);
  function pairOf(pair: Comparison): [Pair] | [] {
    const { metric, baseline, system, difference, p, pHolm, noTest = "too few samples", interval } = pair;
    const info = own(result.metrics, metric);
    // A program may have taken systems or metrics out of the result.
    if (!info || !scoreOf(baseline, metric) || !scoreOf(system, metric)) return [];
    const areRanked = [baseline, system].every((name) => scoreOf(name, metric)!.rank);
    const winner = areRanked ? winnerOf(pair, info, (name) => scoreOf(name, metric)!) : undefined;
    const sides = [places.get(baseline)!, places.get(system)!] as const;
    const outcome = [
      p === null ? noTest : rounded(pHolm ?? p),
      winner === undefined ? null : places.get(winner)!,
    ] as const;
    return [[...sides, rounded(difference), ...outcome, interval?.map(rounded)]];
  }
  const byMetric = [...groupedBy(comparisons, ({ metric }) => metric)];
  return Object.fromEntries(byMetric.map(([metric, some]) => [metric, some.flatMap(pairOf)]));
}

/** Tells whether one system beats another. `names` are those of the run. */
export function beatsIn(pairs: Pairs, metric: string, names: readonly string[]) {
  const beaten = new Map(names.map((name) => [name, new Set<string>()]));
  for (const [first, second, , , winner] of own(pairs, metric) ?? [])
    if (winner !== null) beaten.get(names[winner]!)!.add(names[winner === first ? second : first]!);
  return (winner: string, loser: string) => beaten.get(winner)!.has(loser);
}

/** A pair as one of its systems sees it. */
export type Duel = {
  /** Its own score less the other's, on the samples that count for both. */
  readonly difference: number;
  readonly interval?: readonly number[];
  /** Or why there is no test. */
  readonly p: number | string;
  readonly outcome: "wins" | "loses" | "level";
  /** Decided not by the test, but by the samples that the loser left empty. */
  readonly isByForfeit: boolean;
};

export type Duels = (own: string, other: string) => Duel | undefined;

/** `names` are those of the run. */
export function duelsIn(pairs: Pairs, metric: string, names: readonly string[]): Duels {
  let bySides: Map<string, Pair> | undefined;
  return (ownName, otherName) => {
    bySides ??= new Map(own(pairs, metric)?.map((pair) => [`${pair[0]} ${pair[1]}`, pair]));
    const [self, other] = [names.indexOf(ownName), names.indexOf(otherName)];
    const pair = bySides.get(`${other} ${self}`) ?? bySides.get(`${self} ${other}`);
    if (pair === undefined) return undefined;
    const [, second, difference, p, winner, interval] = pair;
    const sign = second === self ? 1 : -1;
    return {
      difference: sign * difference,
      interval: interval?.map((end) => sign * end).sort((a, b) => a - b),
      p,
      outcome: winner === null ? "level" : winner === self ? "wins" : "loses",
      isByForfeit: winner !== null && !(typeof p === "number" && p < SIGNIFICANCE_LEVEL),
    };
  };
}
