import { InputError, OptionError, type Run } from "@openstbench/core";
import { checkOptionNames, groupedBy } from "@openstbench/core/internal";
import type { Provenance, SystemMeasurements } from "../measurements.ts";
import { checkStatisticsOptions, STATISTICS_OPTIONS, type StatisticsOptions } from "../statistics/options.ts";
import { summarize } from "../statistics/summarize.ts";
import { warningsAboutSets } from "../statistics/warnings.ts";
import { describeMismatch, signatureRefusal } from "./comparable.ts";
import type { LabelledRun } from "./compare-runs.ts";
import { languagesIn, type MetricFinder, metricInfosIn, remakeMetrics, reopenSystems } from "./reopen.ts";

const SAME_COMMAND = "Make every shard with the same inputs, options and models.";

function inShardOrder(runs: readonly LabelledRun[]): LabelledRun[] {
  const ordered: LabelledRun[] = [];
  const first = runs[0];
  if (first === undefined)
    throw new OptionError({ problem: "no shard was given", remedy: "Give every shard of the run." });
  const identityOf = ({ result }: Run) =>
    JSON.stringify([result.shard?.count, result.shard?.inputDigest, Object.keys(result.metrics)]);
  for (const run of runs) {
    const { shard } = run.result;
    const fault = (problem: string, remedy: string) => new InputError({ file: run.label, problem, remedy });
    if (shard === undefined)
      throw fault("this is a whole run, not a shard", "Merge only runs that were made as shards.");
    if (identityOf(run) !== identityOf(first)) {
      throw fault(`its inputs, metrics or number of shards differ from those of ${first.label}`, SAME_COMMAND);
    }
    const twin = ordered[shard.index - 1];
    if (twin) throw fault(`this is shard ${shard.index}, and so is ${twin.label}`, "Give each shard once.");
    ordered[shard.index - 1] = run;
  }
  const { count } = first.result.shard!;
  if (runs.length < count) {
    const missing: number[] = [];
    for (let index = 1; index <= count && missing.length < 100; index++) if (!ordered[index - 1]) missing.push(index);
    throw new InputError({
      problem: `${count - runs.length} of ${count} shards missing: ${missing.join(", ")}`,
      remedy: "Run those again, then merge all the shards.",
    });
  }
  return ordered;
}

function joinSystem(parts: readonly SystemMeasurements[], runs: readonly LabelledRun[]): SystemMeasurements {
  const provenance = new Map<string, Provenance & { readonly label?: string }>();
  for (const [index, part] of parts.entries()) {
    const { label } = runs[index]!;
    for (const [key, { signature, failure }] of part.provenance) {
      const metric = key.slice(key.indexOf("\n") + 1);
      const known = provenance.get(key);
      if (known?.signature && signature && known.signature !== signature) {
        const mismatch = describeMismatch([known.label!, known.signature], [label, signature]);
        throw signatureRefusal(metric, mismatch, SAME_COMMAND);
      }
      const signed = known?.signature ? known : { signature, label };
      provenance.set(key, { ...signed, failure: known?.failure ?? failure });
    }
  }
  return { ...parts[0]!, records: parts.flatMap(({ records }) => records), provenance };
}

/** Joins all the shards of a run into the result that one process would have given. */
export async function mergeShards(
  shards: readonly LabelledRun[],
  options: StatisticsOptions & { readonly findMetric: MetricFinder },
): Promise<Run> {
  checkOptionNames("mergeShards()", options, ["findMetric", ...STATISTICS_OPTIONS]);
  const runs = inShardOrder(shards);
  const parts = runs.map(reopenSystems);
  const partsByName = groupedBy(parts.flat(), ({ name }) => name);
  const systems = [...partsByName.values()].map((ofSystem) => joinSystem(ofSystem, runs));
  const samples = systems.flatMap(({ records }) => records);
  checkStatisticsOptions(options, systems, () => samples);

  const infos = metricInfosIn(runs);
  const metrics = await remakeMetrics(infos, languagesIn(systems), options.findMetric);
  const unknown = [...infos.keys()].find((id) => !metrics.some((metric) => metric.id === id));
  if (unknown !== undefined) {
    throw new OptionError({
      problem: `the metric "${unknown}" is not known here`,
      remedy: "Give the plugin that defines it.",
    });
  }
  // What was said about a shard's samples as a whole need not hold for all of them, and is worked out again.
  const warnings = runs.flatMap(({ result }, index) => {
    const ofSet = warningsAboutSets({ metrics, systems: parts[index]!, warnings: [] });
    return result.warnings.filter((it) => !ofSet.some(({ code, metric }) => code === it.code && metric === it.metric));
  });
  return { result: await summarize({ metrics, systems, warnings }, options), samples };
}
