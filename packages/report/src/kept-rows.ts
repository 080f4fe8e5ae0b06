/** Fits a run's samples into a page. Each language is thinned by itself, or one with low scores would take all the room. */
import { groupedBy, signOf } from "@openstbench/core/internal";
import { own } from "./numbers.ts";
import type { Row } from "./run-rows.ts";
import { type Floors, STANDING } from "./sample-order.ts";
import type { Frame, Scope } from "./scopes.ts";
import { fairShare, type Ranking, thinned } from "./thinning.ts";
import { drawnOf } from "./verdicts.ts";

export type KeptRows = {
  /** Each with whether it is no part of an even spread. */
  readonly kept: ReadonlyMap<Row, { readonly isExtreme: boolean }>;
  /** For the languages that were thinned. */
  readonly floors: Readonly<Record<string, Floors>>;
};

function rankingsOf(rows: readonly Row[], { names, metrics }: Frame, scopes: readonly Scope[]): (() => Ranking)[] {
  const baseline = Math.max(0, names.indexOf(scopes[0]!.comparisons[0]?.baseline ?? ""));
  const meritsBy = (meritOf: (row: Row, system: number) => number | null | undefined) =>
    names.map((_, system) => Float64Array.from(rows, (row) => meritOf(row, system) ?? Number.NaN));
  const highestOf = (merits: readonly number[]) => merits.indexOf(Math.max(...merits));
  function standing(): Ranking {
    const merits = meritsBy(
      ({ standings, standIns }, system) => standings[system] ?? own(standIns?.[system], STANDING),
    );
    const totals = merits.map((own) => own.reduce((sum, merit) => sum + (merit || 0), 0));
    return { key: STANDING, merits, rivals: [baseline, highestOf(totals)] };
  }
  const byMetric = Object.entries(metrics).map(([key, info]) => (): Ranking => {
    const sign = signOf(info);
    const bests = scopes.map(({ systems }) => {
      const merits = systems.map(({ scores }) => sign * (drawnOf(own(scores, key))?.value ?? -sign * Infinity));
      return names.indexOf(systems[highestOf(merits)]!.name);
    });
    const merits = meritsBy(
      ({ records, standIns }, system) =>
        sign * (own(records[system]?.scores, key) ?? own(standIns?.[system], key) ?? Number.NaN),
    );
    return { key, merits, rivals: [baseline, ...bests] };
  });
  return [standing, ...byMetric];
}

export function keptRows(rows: readonly Row[], frame: Frame, scopes: readonly Scope[], mostRecords: number): KeptRows {
  const byLanguage = [...groupedBy(rows, ({ language }) => language)];
  const sizes = byLanguage.map(([, { length }]) => length);
  const room = Math.ceil(fairShare(sizes, mostRecords / frame.names.length));
  const kept = new Map<Row, { isExtreme: boolean }>();
  const floors = new Map<string, Floors>();
  for (const [language, some] of byLanguage) {
    const isOwn = ({ by }: Scope) => Object.entries(by).every(([key, it]) => key === "target_lang" && it === language);
    const task = { sampleCount: some.length, systemCount: frame.names.length, room };
    const part = some.length > room && thinned({ ...task, rankings: rankingsOf(some, frame, scopes.filter(isOwn)) });
    if (part) floors.set(language, part.floors);
    for (const [at, row] of some.entries()) {
      if (!part || part.spread.has(at)) kept.set(row, { isExtreme: false });
      else if (part.extremes.has(at)) kept.set(row, { isExtreme: true });
    }
  }
  return { kept, floors: Object.fromEntries(floors) };
}
