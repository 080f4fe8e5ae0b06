/** Warnings that several systems or metrics share, said once. */
import type { ResultWarning } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";

export type SharedWarning = Pick<ResultWarning, "code" | "message"> & {
  readonly systems: readonly string[];
  readonly metrics: readonly string[];
  readonly samples: readonly string[];
};

const distinct = (names: readonly (string | undefined)[]) => [...new Set(names.filter((name) => name !== undefined))];

const joined = (same: readonly SharedWarning[]): SharedWarning => ({
  ...same[0]!,
  systems: distinct(same.flatMap(({ systems }) => systems)),
  metrics: distinct(same.flatMap(({ metrics }) => metrics)),
});

/** Joins only what stays true when joined: first the metrics of one system, then systems with the same metrics. */
export function sharedWarnings(warnings: readonly ResultWarning[]): SharedWarning[] {
  const joinedBy = (some: readonly SharedWarning[], same: "systems" | "metrics") =>
    [...groupedBy(some, (it) => JSON.stringify([it.message, it.samples, it[same]])).values()].map(joined);
  const each = warnings.map(({ code, message, system, metric, samples = [] }) => ({
    code,
    message,
    samples,
    systems: distinct([system]),
    metrics: distinct([metric]),
  }));
  return joinedBy(joinedBy(each, "systems"), "metrics");
}
