// The content of OpenSTBench 1.3.0's metrics_acoustic_events.json. Its README names the keys; the script is unpublished.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Metric, type Run, SystemError } from "@openstbench/core";
import { groupedBy, messageOf } from "@openstbench/core/internal";
import type { EventContentMap } from "@openstbench/events";

/** Event mAP without the clips that failed and with them, and how many they are. */
export type EventViews = {
  readonly metrics: {
    /** The official score. */
    readonly successful_only: EventContentMap;
    /** A failed clip has zero confidence in every class. */
    readonly all_samples_zero_scored: EventContentMap;
  };
  /** Of the samples that have reference tags. The rates are `null` if there is none. */
  readonly coverage: {
    readonly success_rate: number | null;
    readonly failure_rate: number | null;
    /** How many clips failed, by code. */
    readonly failure_reasons: Readonly<Record<string, number>>;
  };
};

/** From a run of one system under `detectorMetric`. */
export function eventViewsOf({ samples }: Run, metric: Metric): EventViews {
  const successes = samples.flatMap(({ stats }) => stats[metric.id] ?? []);
  const failures = samples.flatMap(({ events, skipped }) => (events && skipped?.[metric.id]) ?? []);
  // Where the detector could not run at all, a failure has no statistics to count as zeros.
  const all = [...successes, ...failures.flatMap(({ stats }) => stats ?? [])];
  const tagged = successes.length + failures.length;
  const shareOf = ({ length }: readonly unknown[]) => (tagged === 0 ? null : length / tagged);
  const byCode = [...groupedBy(failures, ({ skipped }) => skipped)].map(([code, { length }]) => [code, length]);
  return {
    metrics: {
      successful_only: metric.details!(successes) as EventContentMap,
      all_samples_zero_scored: metric.details!(all) as EventContentMap,
    },
    coverage: {
      success_rate: shareOf(successes),
      failure_rate: shareOf(failures),
      failure_reasons: Object.fromEntries(byCode),
    },
  };
}

export async function writeEventViews(folder: string, views: EventViews): Promise<void> {
  const file = join(folder, "metrics_acoustic_events.json");
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(file, `${JSON.stringify(views, null, 2)}\n`);
  } catch (cause) {
    const remedy = "Choose another outputDir. The scores are in the evaluator's lastRun.";
    throw new SystemError({ file, problem: `it cannot be written (${messageOf(cause)})`, remedy }, { cause });
  }
}
