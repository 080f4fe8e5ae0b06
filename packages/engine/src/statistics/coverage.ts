// The rule of coverage, sample by sample. It reads only records, so it holds alike for fresh and for stored runs.
import type { Metric, Sample, SampleField, SampleRecord, Trace } from "@openstbench/core";
import { COLUMNS, isExcusable, isOutputField, STORED_FIELDS } from "@openstbench/core/internal";
import { languageOf } from "../languages.ts";
import { sampleScoreOf } from "../measurements.ts";
import type { PlannedMetric } from "../plan.ts";
import type { TestSet } from "./test-set.ts";

/**
 * - `answered`: the system gave an output, and the metric scored it.
 * - `empty`: it gave none that could be used, and the metric counts that against it.
 * - `uncounted`: likewise, but the score is none the worse for it.
 * - `excused`: no system could have had a score.
 */
export type Outcome = "answered" | "empty" | "uncounted" | "excused";

/** How one system fared under one metric, by row of the test set. */
export type Coverage = {
  readonly outcomes: readonly Outcome[];
  /** The statistics of the scored samples, and of those that count as empty. */
  readonly statsOverAll: readonly unknown[];
};

/** A lone full stop is no output, and nor is `</s>`, which SimulEval 1.0 logs for none. */
const isBlank = (text: string) => !/[\p{L}\p{N}]/u.test(text.replaceAll("</s>", ""));

const emitsNothing = (output: Trace["output"]) =>
  output.kind === "text" ? isBlank(output.texts.join("")) : output.delays.length === 0;

function isBlankIn(record: SampleRecord, field: SampleField): boolean {
  if (field === "hypothesis" || field === "asrText") return isBlank(record[COLUMNS[field]] ?? "");
  if (field !== "trace" || record.trace === undefined) return false;
  return [record.trace.output, ...Object.values(record.trace.sentence?.otherCuts ?? {})].every(emitsNothing);
}

const saysNothing = (metric: Metric, record: SampleRecord | undefined) =>
  record === undefined || metric.needs.some((field) => isBlankIn(record, field));

/** Where the references are empty, so is a right output. */
const hasNothingToSay = ({ reference }: SampleRecord) => Boolean(reference?.length && reference.every(isBlank));

/** The statistics of no output, for a sample of which a system has no record at all. */
async function statsOfAbsent(metric: Metric, known: SampleRecord): Promise<unknown> {
  const fields = STORED_FIELDS.filter(({ name }) => !isOutputField(name)).map(({ name, column }) => [
    name,
    known[column],
  ]);
  const sample: Sample = { id: known.id, tags: known.tags, ...Object.fromEntries(fields) };
  try {
    await metric.beforeMissing?.();
    return metric.missing?.(sample);
  } catch {
    return undefined;
  }
}

function hasOwnScore(metric: Metric, stats: unknown): boolean {
  try {
    return sampleScoreOf(metric, stats) !== null;
  } catch {
    return false;
  }
}

/**
 * Statistics do not prove that a sample counts: a WER over no words weighs nothing, and saying nothing takes no time.
 * `scoresSingly` is false for a metric that gives no sample a score of its own, such as a correlation.
 */
function outcomeOfScored(metric: Metric, record: SampleRecord, scoresSingly: boolean): Outcome {
  const isWeightless = record.scores[metric.id] === null;
  if (!saysNothing(metric, record)) {
    return isWeightless && scoresSingly && metric.reads.every(isOutputField) ? "uncounted" : "answered";
  }
  if (hasNothingToSay(record)) return "answered";
  return isWeightless || (metric.needs.includes("trace") && !metric.missing) ? "uncounted" : "empty";
}

/** A skip is the test set's fault only if it is so for everyone. */
function isExcused(id: string, { records }: TestSet, row: number): boolean {
  const codes = records.flatMap((own) => own[row]?.skipped?.[id]?.skipped ?? []);
  const isScored = records.some((own) => own[row]?.stats[id] !== undefined);
  return !isScored && codes.some(isExcusable);
}

/** A coverage for each system. */
export async function coverageOf({ id, made }: PlannedMetric, testSet: TestSet): Promise<Coverage[]> {
  const coverages: Coverage[] = [];
  for (const [system, records] of testSet.records.entries()) {
    const scoresSingly = records.some((record) => typeof record?.scores[id] === "number");
    const outcomes: Outcome[] = [];
    const statsOverAll: unknown[] = [];
    for (let row = 0; row < testSet.samples.length; row++) {
      const known = testSet.samples[row]!;
      const metric = made.get(languageOf(known.target_lang))!.made;
      const record = records[row];
      let stats = record?.stats[id];
      if (stats !== undefined && metric.needs.includes("trace") && testSet.disputed[system]!.has(row))
        outcomes.push("uncounted");
      else if (stats !== undefined) outcomes.push(outcomeOfScored(metric, record!, scoresSingly));
      else if (isExcused(id, testSet, row)) outcomes.push("excused");
      else {
        stats = record ? record.skipped?.[id]?.stats : await statsOfAbsent(metric, known);
        if (stats !== undefined && hasOwnScore(metric, stats)) outcomes.push("empty");
        else outcomes.push(saysNothing(metric, record) && hasNothingToSay(known) ? "excused" : "uncounted");
      }
      statsOverAll.push(stats);
    }
    coverages.push({ outcomes, statsOverAll });
  }
  return coverages;
}

export const counts = (outcome: Outcome | undefined): boolean => outcome === "answered" || outcome === "empty";
