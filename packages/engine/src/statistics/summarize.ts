import { type Comparison, type GroupResult, RESULT_FORMAT, type Result, type Scores } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { type Measurements, mergeWarnings } from "../measurements.ts";
import { type Coverage, coverageOf } from "./coverage.ts";
import { groupsOf } from "./groups.ts";
import { type Judgement, judge, type Terms } from "./judge.ts";
import { resamplingOf, type StatisticsOptions } from "./options.ts";
import { Resampler } from "./resampler.ts";
import { warningsAboutLengths } from "./source-lengths.ts";
import { byLanguage, type RowsByLanguage, type TestSet, testSetOf } from "./test-set.ts";
import { unitColumnOf, unitsOf } from "./units.ts";
import { isWorkedOutAnew, SAMPLES_DIFFER, warningsAboutDraws, warningsAboutSets } from "./warnings.ts";

type Context = Measurements & {
  readonly testSet: TestSet;
  /** By metric and system. */
  readonly coverages: readonly (readonly Coverage[])[];
  readonly options: Terms;
};

/** A system, by its number, and the samples on which it takes part. */
type Part = { readonly system: number; readonly rows: RowsByLanguage; readonly unlisted: number };

type Verdicts = {
  /** By part. */
  readonly scores: readonly Scores[];
  readonly comparisons: readonly Comparison[];
  readonly pairs: readonly Comparison[];
};

async function verdictsOn(parts: readonly Part[], context: Context, resampler: Resampler): Promise<Verdicts> {
  const { metrics, systems, testSet, coverages, options } = context;
  const judgements: Judgement[] = [];
  for (const [at, metric] of metrics.entries()) {
    const entrants = parts.map(({ system, ...part }) => ({
      ...part,
      ...coverages[at]![system]!,
      system: systems[system]!,
      records: testSet.records[system]!,
    }));
    judgements.push(await judge(metric, entrants, options, resampler));
  }
  return {
    scores: parts.map((_, part) =>
      Object.fromEntries(metrics.map(({ id }, at) => [id, judgements[at]!.scores[part]!])),
    ),
    comparisons: judgements.flatMap(({ comparisons }) => comparisons),
    pairs: judgements.flatMap(({ pairs }) => pairs),
  };
}

/** A system, by its number, and the rows that it has in a group. */
type Member = { readonly system: number; readonly rows: readonly number[] };

/** By system, for each that has a sample among its rows. */
async function groupResult(
  by: GroupResult["by"],
  given: readonly Member[],
  context: Context,
  resampler: Resampler,
): Promise<Map<number, GroupResult>> {
  const { systems, testSet } = context;
  const samplesOf = ({ system, rows }: Member) => rows.filter((row) => testSet.records[system]![row]).length;
  const members = given.filter((member) => samplesOf(member) > 0);
  const parts = members.map(({ system, rows }) => ({ system, rows: byLanguage(testSet.samples, rows), unlisted: 0 }));
  const { scores, comparisons, pairs } = await verdictsOn(parts, context, resampler);
  // Thousands of groups that are too small for a test would each say so for every pair.
  const tested = new Set(pairs.flatMap(({ metric, p }) => (p === null ? [] : metric)));
  const storedPairs = systems.length > 2 ? pairs.filter(({ metric }) => tested.has(metric)) : [];

  const languages = new Set(parts.flatMap(({ rows }) => [...rows.keys()]));
  const inLanguages: Map<number, GroupResult>[] = [];
  for (const language of languages.size > 1 ? languages : []) {
    const inLanguage = parts.map(({ system, rows }) => ({ system, rows: rows.get(language) ?? [] }));
    inLanguages.push(await groupResult({ ...by, target_lang: language }, inLanguage, context, resampler));
  }
  const ifAny = <Item>(items: readonly Item[]) => (items.length > 0 ? items : undefined);
  return new Map(
    members.map((member, at): [number, GroupResult] => {
      const isOwn = ({ system }: Comparison) => system === systems[member.system]!.name;
      const result = {
        by,
        samples: samplesOf(member),
        scores: scores[at]!,
        comparisons: ifAny(comparisons.filter(isOwn)),
        pairs: ifAny(storedPairs.filter(isOwn)),
        languages: ifAny(inLanguages.flatMap((results) => results.get(member.system) ?? [])),
      };
      return [member.system, result];
    }),
  );
}

/** The groups of these columns, for each system those of which it has a sample. */
async function groupResults(columns: readonly string[], context: Context, shared: Resampler): Promise<GroupResult[][]> {
  const { systems, testSet } = context;
  const members = testSet.records.flatMap((records, system) => {
    const filled = testSet.samples.map((known, row) => records[row] ?? known);
    return [...groupsOf(filled, columns)]
      .filter(([, { rows }]) => rows.some((row) => records[row]))
      .map(([key, { by, rows }]) => ({ key, by, system, rows }));
  });
  // A talk's own score is of that talk, and only its sentences are left to draw.
  const isWithinUnit = columns.some((column) => column.toLowerCase() === shared.units?.column.toLowerCase());
  const units = isWithinUnit ? undefined : shared.units;
  // Only a language's draws are asked for again. Keeping those of thousands of other groups would slow each look-up.
  const isShared = columns.join() === "target_lang" && !isWithinUnit;

  const results = systems.map((): GroupResult[] => []);
  for (const group of groupedBy(members, ({ key }) => key).values()) {
    const resampler = isShared ? shared : new Resampler(shared.resampling, units, shared.signal);
    for (const [system, result] of await groupResult(group[0]!.by, group, context, resampler))
      results[system]!.push(result);
  }
  return results;
}

/** Turns statistics into scores, intervals, tests and ranks. It needs no model and no audio. */
export async function summarize(measurements: Measurements, given: StatisticsOptions): Promise<Result> {
  const { metrics, systems } = measurements;
  const setMayDiffer = measurements.warnings.some(({ code }) => code === SAMPLES_DIFFER);
  const options = { ...given, baseline: given.baseline ?? systems[0]!.name, setMayDiffer };
  const testSet = testSetOf(measurements);
  const coverages: Coverage[][] = [];
  for (const metric of metrics) coverages.push(await coverageOf(metric, testSet));
  const context = { ...measurements, testSet, coverages, options };
  const by = unitColumnOf(options, systems);
  const { units, warnings: ofUnits } = unitsOf(by, testSet);
  const resampler = new Resampler(resamplingOf(options), units, options.signal);

  const groupBy = [...new Set(options.groupBy)];
  const isMultilingual = metrics.some(({ made }) => made.size > 1) && groupBy.join() !== "target_lang";
  const groupings: GroupResult[][][] = [];
  for (const columns of [isMultilingual ? ["target_lang"] : [], groupBy]) {
    if (columns.length > 0) groupings.push(await groupResults(columns, context, resampler));
  }
  const rows = byLanguage(testSet.samples);
  const whole = systems.map((_, system) => ({ system, rows, unlisted: testSet.unlisted[system]! }));
  const { scores, comparisons, pairs } = await verdictsOn(whole, context, resampler);

  const result: Result = {
    format: RESULT_FORMAT,
    metrics: Object.fromEntries(metrics.map(({ id, info }) => [id, info])),
    systems: systems.map(({ name, records }, at) => ({
      name,
      samples: records.length,
      groups: groupings.flatMap((bySystem) => bySystem[at]!),
      scores: scores[at]!,
    })),
    comparisons,
    pairs: systems.length > 2 ? pairs : undefined,
    warnings: mergeWarnings([
      ...measurements.warnings.filter((warning) => !isWorkedOutAnew(warning)),
      ...warningsAboutSets(measurements),
      ...warningsAboutLengths(measurements, testSet),
      ...ofUnits,
      ...warningsAboutDraws(pairs, resampler.resampling.draws),
    ]),
    resampling: { ...resampler.resampling, by },
  };
  // What a caller gets is exactly what a stored run gives back: no undefined members.
  return JSON.parse(JSON.stringify(result));
}
