/** A scope as a result of its own, with only the systems that a reader has chosen. */
import type { Result, Score } from "@openstbench/core";
import { judgedValue, placingsOf, signOf } from "@openstbench/core/internal";
import { own } from "./numbers.ts";
import { beatsIn, duelsIn } from "./pairs.ts";
import type { Frame, Scope } from "./scopes.ts";

const NO_PAIRS = "the run was stored without the tests of these pairs";

/** The stored tests hold for any choice of systems, and the ranks among those follow from them by the engine's rule. */
function reranked(frame: Frame, scope: Scope, shown: Scope["systems"], id: string): (Score | undefined)[] {
  const scores = new Map(shown.map(({ name, scores }) => [name, own(scores, id)]));
  const meritOf = (name: string) => signOf(frame.metrics[id]!) * judgedValue(scores.get(name)!)!;
  const bestFirst = [...scores.keys()].filter((name) => scores.get(name)?.rank).sort((a, b) => meritOf(b) - meritOf(a));
  const placings = placingsOf(bestFirst, beatsIn(scope.pairs, id, frame.names));
  const duelOf = duelsIn(scope.pairs, id, frame.names);
  const lacksPairs =
    scope.lacksPairs && bestFirst.some((own, at) => bestFirst.slice(0, at).some((other) => !duelOf(own, other)));
  const unranked = { rank: undefined, leads: undefined, noRank: NO_PAIRS };
  return [...scores].map(([name, score]) =>
    score?.rank ? { ...score, ...(lacksPairs ? unranked : placings.get(name)) } : score,
  );
}

export function narrowed(frame: Frame, scope: Scope, chosen: readonly string[]): Result {
  const { format, metrics, shard } = frame;
  const shown = scope.systems.filter(({ name }) => chosen.includes(name));
  const anew = shown.length < scope.systems.length ? Object.keys(metrics) : [];
  const columns = anew.map((id) => [id, reranked(frame, scope, shown, id)] as const);
  const systems = shown.map((system, at) => {
    const changed = columns.flatMap(([id, scores]) => (scores[at] ? [[id, scores[at]] as const] : []));
    return { ...system, scores: { ...system.scores, ...Object.fromEntries(changed) } };
  });
  return {
    format,
    metrics,
    systems,
    comparisons: scope.comparisons.filter(
      ({ baseline, system }) => chosen.includes(baseline) && chosen.includes(system),
    ),
    warnings: frame.warnings.filter(({ system = "" }) => chosen.includes(system) || !frame.names.includes(system)),
    resampling: scope.resampling,
    shard,
  };
}
