/** The parts of a run that have scores of their own: the whole, each language, each group, and a group in a language. */
import type { Comparison, GroupResult, Result, Score, SystemResult } from "@openstbench/core";
import { BY_SAMPLE, groupedBy } from "@openstbench/core/internal";
import { mapValues, rounded } from "./numbers.ts";
import { type Pairs, pairsOf } from "./pairs.ts";
import { groupName } from "./score-table.ts";

export type Scope = Pick<Result, "systems" | "comparisons" | "resampling"> & {
  /** The values that its samples share. */
  readonly by: Readonly<Record<string, string>>;
  readonly pairs: Pairs;
  /** Only its tests against the baseline were stored. */
  readonly lacksPairs?: true;
};

/** What all scopes share. A metric's `spec` can hold the paths of its owner's machine, and stays out. */
export type Frame = Pick<Result, "format" | "metrics" | "warnings" | "shard"> & { readonly names: readonly string[] };

export const frameOf = ({ format, metrics, warnings, shard, systems }: Result): Frame => ({
  format,
  metrics: mapValues(metrics, (info) => ({ ...info, spec: null })),
  warnings,
  shard,
  names: systems.map(({ name }) => name),
});

const shortened = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value, (_, it) => (typeof it === "number" ? rounded(it) : it)));

function slimSystem({ name, samples, scores }: Omit<SystemResult, "groups">, isWhole: boolean): SystemResult {
  const slim = (score: Score): Score => ({
    ...score,
    details: undefined,
    signature: isWhole ? score.signature : undefined,
  });
  return { name, samples, groups: [], scores: shortened(mapValues(scores, slim)) };
}

type Part = Pick<Scope, "by" | "comparisons"> & {
  readonly systems: readonly Omit<SystemResult, "groups">[];
  readonly pairs: readonly Comparison[] | undefined;
};

function scopeOf(result: Result, { by, systems, comparisons, pairs }: Part): Scope {
  const { resampling } = result;
  const columns = Object.keys(by).map((column) => column.toLowerCase());
  // A talk's own score is of that talk, and the engine drew its sentences.
  const isWithinUnit = resampling?.by !== undefined && columns.includes(resampling.by.toLowerCase());
  return {
    by,
    systems: systems.map((system) => slimSystem(system, columns.length === 0)),
    comparisons: shortened(comparisons),
    resampling: isWithinUnit ? { ...resampling, by: BY_SAMPLE } : resampling,
    pairs: pairsOf(result, systems, pairs ?? comparisons),
    lacksPairs: (pairs === undefined && systems.length > 2) || undefined,
  };
}

/** Takes a result that has been through `withVerdicts`. */
export const wholeScope = (result: Result): Scope => scopeOf(result, { ...result, by: {}, pairs: result.pairs });

/** The whole comes first. */
export function scopesOf(result: Result): Scope[] {
  const members = result.systems.flatMap(({ name, groups }) =>
    groups.flatMap((group): GroupResult[] => [group, ...(group.languages ?? [])]).map((group) => ({ ...group, name })),
  );
  const parts = [...groupedBy(members, ({ by }) => JSON.stringify(by)).values()].map((systems): Part => {
    const comparisons = systems.flatMap((system) => system.comparisons ?? []);
    const pairs = systems.flatMap((system) => system.pairs ?? []);
    return { by: systems[0]!.by, systems, comparisons, pairs: pairs.length > 0 ? pairs : undefined };
  });
  return [wholeScope(result), ...parts.map((part) => scopeOf(result, part))];
}

/** The scope's group, by its columns other than the language. */
export function groupOf({ by: { target_lang: _, ...others } }: Pick<Scope, "by">): string | undefined {
  return Object.keys(others).length > 0 ? groupName(others) : undefined;
}
