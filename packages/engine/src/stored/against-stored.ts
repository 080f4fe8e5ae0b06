import type { Comparison, Run, SampleRecord } from "@openstbench/core";
import { isMuchOf } from "@openstbench/core/internal";
import { compare } from "../statistics/comparisons.ts";
import { coverageOf } from "../statistics/coverage.ts";
import { checkStatisticsOptions, resamplingOf, type StatisticsOptions } from "../statistics/options.ts";
import { Resampler } from "../statistics/resampler.ts";
import { byLanguage, testSetOf } from "../statistics/test-set.ts";
import { unitColumnOf, unitsOf } from "../statistics/units.ts";
import { checkSameTestSet, findSignatureMismatches, signatureRefusal } from "./comparable.ts";
import { languagesIn, type MetricFinder, remakeMetrics, reopenSystems } from "./reopen.ts";

type Options = StatisticsOptions & { readonly findMetric: MetricFinder; readonly metrics: readonly string[] };

/** How a metric has moved, on the samples that the stored run answered. */
export type Change = {
  readonly metric: string;
  readonly comparison: Comparison | undefined;
  /** Where groups are drawn: the same test with the samples taken as independent. */
  readonly bySample?: Comparison | undefined;
  /** Those that the new run does not answer. */
  readonly lost: readonly SampleRecord[];
};

/**
 * Sets one system against its stored self, with a change for each metric that `findMetric` knows. Samples that the stored
 * run lacks stay out, or a test set that has grown would hide a loss on the old ones.
 */
export async function changesSince(stored: Run, run: Run, options: Options): Promise<Change[]> {
  const systems = [
    { ...reopenSystems(stored)[0]!, name: "the stored run" },
    { ...reopenSystems(run)[0]!, name: "this run" },
  ] as const;
  checkStatisticsOptions(options, systems, () => [...stored.samples, ...run.samples]);
  const languages = languagesIn(systems);
  const infos = new Map(options.metrics.map((id) => [id, stored.result.metrics[id]!]));
  const metrics = await remakeMetrics(infos, languages, options.findMetric);
  checkSameTestSet(...systems, metrics);
  const [mismatch] = findSignatureMismatches(options.metrics, [...languages.keys()], systems);
  if (mismatch) throw signatureRefusal(mismatch.metric, mismatch.message);

  const testSet = testSetOf({ systems, warnings: [] });
  const { units } = unitsOf(unitColumnOf(options, systems), testSet);
  const resampler = new Resampler(resamplingOf(options), units, options.signal);
  const ofSamples = units && new Resampler(resampler.resampling, undefined, options.signal);
  const { test = "bootstrap" } = options;
  const changes: Change[] = [];
  for (const metric of metrics) {
    // The stored run is the standard, so it is believed where the two logs disagree.
    const [before, after] = await coverageOf(metric, { ...testSet, disputed: testSet.disputed.with(0, new Set()) });
    const answered = [...testSet.samples.keys()].filter((row) => before!.outcomes[row] === "answered");
    const rows = byLanguage(testSet.samples, answered);
    const sides = [
      { ...before!, system: systems[0], rows },
      { ...after!, system: systems[1], rows },
    ] as const;
    const unanswered = answered.filter((row) => after!.outcomes[row] !== "answered");
    // Any cut of a recording leaves a few sentences empty. The test counts those, and only many are a loss by themselves.
    const isOfTheCut = (row: number) => {
      const record = testSet.records[1]![row];
      return after!.outcomes[row] === "empty" && record?.tags?.recording !== undefined && metric.id in record.stats;
    };
    const lost = isMuchOf(unanswered.length, answered.length)
      ? unanswered
      : unanswered.filter((row) => !isOfTheCut(row));
    changes.push({
      metric: metric.id,
      comparison: await compare(metric, sides, test, resampler),
      bySample: ofSamples && (await compare(metric, sides, test, ofSamples)),
      lost: lost.map((row) => testSet.samples[row]!),
    });
  }
  return changes;
}
