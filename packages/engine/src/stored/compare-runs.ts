import { OptionError, type Result, type ResultWarning, type Run, type Score } from "@openstbench/core";
import { checkOptionNames, hasVerdicts, withShortfall } from "@openstbench/core/internal";
import { checkStatisticsOptions, STATISTICS_OPTIONS, type StatisticsOptions } from "../statistics/options.ts";
import { summarize } from "../statistics/summarize.ts";
import { checkSameTestSet, findSignatureMismatches, signatureRefusal } from "./comparable.ts";
import { languagesIn, type MetricFinder, metricInfosIn, remakeMetrics, reopenSystems } from "./reopen.ts";

/** `label` tells apart systems of one name, as in `label/system`. */
export type LabelledRun = Run & { readonly label: string };

/** The statistics to compute over stored runs, and how to make their metrics again. */
export type CompareOptions = StatisticsOptions & {
  readonly findMetric: MetricFinder;
  /** Keeps only these metric ids. */
  readonly metrics?: readonly string[];
};

function withDistinctNames(runs: readonly LabelledRun[]): Run[] {
  const names = runs.flatMap(({ result }) => result.systems.map(({ name }) => name));
  return runs.map(({ label, result, samples }) => {
    const rename = (name: string) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${label}/${name}`);
    return {
      result: {
        ...result,
        systems: result.systems.map((system) => ({ ...system, name: rename(system.name) })),
        warnings: result.warnings.map((it) => (it.system === undefined ? it : { ...it, system: rename(it.system) })),
      },
      samples: samples.map((record) => ({ ...record, system: rename(record.system) })),
    };
  });
}

/** The lines that one run's log left out must not count against the systems of another. */
const warningsBesideOthers = ({ warnings, systems }: Result): ResultWarning[] =>
  warnings.flatMap((it) =>
    it.testSetSize === undefined || it.system !== undefined ? it : systems.map(({ name }) => ({ ...it, system: name })),
  );

function chosenInfos(runs: readonly Run[], ids: readonly string[] | undefined) {
  const infos = metricInfosIn(runs);
  const unknown = ids?.find((id) => !infos.has(id));
  if (unknown !== undefined) {
    throw new OptionError({
      problem: `no run has the metric "${unknown}"`,
      remedy: `Choose from: ${[...infos.keys()].join(", ")}.`,
    });
  }
  return new Map([...infos].filter(([id]) => ids?.includes(id) ?? true));
}

/** A metric that cannot be made again keeps its stored scores, but gets no test, and so no rank. */
function withStoredScores(result: Result, runs: readonly Run[], id: string): Result {
  const notMeasured: Score = { value: null, reason: "it was not measured", scored: 0, skipped: {} };
  const scores = runs.flatMap((run) =>
    run.result.systems.map((system): Score => {
      const { rank: _rank, leads: _leads, noRank: _noRank, ...stored } = system.scores[id] ?? notMeasured;
      const score = hasVerdicts(run.result) ? stored : withShortfall(stored);
      const isToRank = score.value !== null && result.systems.length > 1;
      return isToRank ? { ...score, noRank: "the metric's code was not given" } : score;
    }),
  );
  const message = "This metric's code was not given, so its stored scores are shown without paired tests.";
  return {
    ...result,
    systems: result.systems.map((system, at) => ({ ...system, scores: { ...system.scores, [id]: scores[at]! } })),
    warnings: [...result.warnings, { code: "metric-not-loaded", message, metric: id }],
  };
}

/** Puts stored runs side by side, with paired tests. Refuses scores whose signatures or references differ. */
export async function compareRuns(labelled: readonly LabelledRun[], options: CompareOptions): Promise<Run> {
  checkOptionNames("compareRuns()", options, ["findMetric", "metrics", ...STATISTICS_OPTIONS]);
  const runs = withDistinctNames(labelled);
  const systemsPerRun = runs.map(reopenSystems);
  const systems = systemsPerRun.flat();
  const names = systems.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined)
    throw new OptionError({ problem: `${repeated} is given twice`, remedy: "Give each run once." });
  const samples = runs.flatMap((run) => run.samples);
  checkStatisticsOptions(options, systems, () => samples);

  const infos = chosenInfos(runs, options.metrics);
  const languages = languagesIn(systems);
  const warnings: ResultWarning[] = runs
    .flatMap(({ result }) => (runs.length > 1 ? warningsBesideOthers(result) : result.warnings))
    .filter(({ metric }) => options.metrics === undefined || metric === undefined || infos.has(metric));
  const metrics = await remakeMetrics(infos, languages, options.findMetric);
  for (const [index, later] of systemsPerRun.entries()) {
    for (const earlier of systemsPerRun.slice(0, index).flat()) {
      for (const system of later) warnings.push(...checkSameTestSet(earlier, system, metrics));
    }
  }
  const [mismatch] = runs.length > 1 ? findSignatureMismatches([...infos.keys()], [...languages.keys()], systems) : [];
  if (mismatch) throw signatureRefusal(mismatch.metric, mismatch.message);

  let result = await summarize({ metrics, systems, warnings }, options);
  for (const id of infos.keys()) if (!(id in result.metrics)) result = withStoredScores(result, runs, id);
  return { result: { ...result, metrics: Object.fromEntries(infos) }, samples };
}
