import type { Metric, ResultWarning, SampleRecord } from "@openstbench/core";
import type { PlannedMetric } from "./plan.ts";

/** How one metric fared on one system's samples of one language. */
export type Provenance = { readonly signature?: string; readonly failure?: string };

export type SystemMeasurements = {
  readonly name: string;
  readonly records: readonly SampleRecord[];
  /** By `provenanceKey`. */
  readonly provenance: ReadonlyMap<string, Provenance>;
  /** The column that its inputs say to resample by. */
  readonly resampleBy?: string | undefined;
};

/** Everything that was measured, fresh or read back from stored runs: all that a result is computed from. */
export type Measurements = {
  readonly metrics: readonly PlannedMetric[];
  readonly systems: readonly SystemMeasurements[];
  readonly warnings: readonly ResultWarning[];
};

export const provenanceKey = (metric: string, language: string) => `${language}\n${metric}`;

export const sampleScoreOf = (metric: Metric, stats: unknown): number | null =>
  metric.scoreSample ? metric.scoreSample(stats) : metric.aggregate([stats]);

/** Joins the warnings that differ only in their samples. */
export function mergeWarnings(warnings: Iterable<ResultWarning>): ResultWarning[] {
  const merged = new Map<string, { warning: ResultWarning; samples: Set<string> }>();
  for (const warning of warnings) {
    const key = JSON.stringify([warning.code, warning.message, warning.system, warning.metric]);
    const entry = merged.get(key) ?? { warning, samples: new Set() };
    for (const id of warning.samples ?? []) entry.samples.add(id);
    merged.set(key, entry);
  }
  return [...merged.values()].map(({ warning, samples }) =>
    samples.size === 0 ? warning : { ...warning, samples: [...samples] },
  );
}
