// Latency is reckoned from the length that a system's own log gives a source, so the logs of one test set must agree on it.
import type { ResultWarning, SampleRecord } from "@openstbench/core";
import type { Measurements } from "../measurements.ts";
import type { TestSet } from "./test-set.ts";

export const LENGTHS_DIFFER = "source-lengths-differ";

/** Tools round a source's length, or pad it to a whole chunk. */
const SAME_LENGTH = { speech: 100, text: 1, share: 0.05 };

function agree({ trace: a }: SampleRecord, { trace: b }: SampleRecord): boolean {
  const [first, second] = [a!.sourceLength!, b!.sourceLength!];
  return Math.abs(first - second) <= Math.max(SAME_LENGTH[a!.sourceType], SAME_LENGTH.share * Math.max(first, second));
}

/** Whether a record's length is not that of most systems. Of two that disagree, neither is believed. */
export function isLengthDisputed(record: SampleRecord | undefined, { records }: TestSet, row: number): boolean {
  if (!record?.trace?.sourceLength || records.length < 2) return false;
  const { sourceType } = record.trace;
  const stated = records
    .map((own) => own[row])
    .filter((it) => it?.trace?.sourceLength && it.trace.sourceType === sourceType);
  return stated.filter((other) => agree(record, other!)).length * 2 <= stated.length;
}

export function warningsAboutLengths({ systems, metrics }: Measurements, testSet: TestSet): ResultWarning[] {
  if (!metrics.some(({ made }) => [...made.values()].some((it) => it.made.needs.includes("trace")))) return [];
  const message =
    "Its log gives these sources other lengths than the other logs do, so they do not count for its latency. Check source_length.";
  return systems.flatMap(({ name }, system) => {
    const disputed = testSet.samples.filter((_, row) => isLengthDisputed(testSet.records[system]![row], testSet, row));
    return disputed.length === 0
      ? []
      : { code: LENGTHS_DIFFER, message, system: name, samples: disputed.map(({ id }) => id) };
  });
}
