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
  samples: distinct(same.flatMap(({ samples }) => samples)),
});

const alike = (some: readonly SharedWarning[], ...members: ("systems" | "metrics" | "samples")[]) => [
  ...groupedBy(some, (it) => JSON.stringify([it.message, ...members.map((member) => it[member])])).values(),
];

/** Up to so many keep a line each where their samples differ. More get one, with the samples of any of them. */
const MOST_APART = 2;

export function sharedWarnings(warnings: readonly ResultWarning[]): SharedWarning[] {
  const each = warnings.map(({ code, message, system, metric, samples = [] }) => ({
    code,
    message,
    samples,
    systems: distinct([system]),
    metrics: distinct([metric]),
  }));
  const ofSystems = alike(each, "systems", "samples").map(joined);
  const ofSamples = alike(ofSystems, "metrics", "samples").map(joined);
  return alike(ofSamples, "metrics").flatMap((same) => (same.length > MOST_APART ? joined(same) : same));
}
