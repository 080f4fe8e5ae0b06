// Latency is reckoned from the length that a system's own log gives a source, so the logs of one test set must agree on it.
import type { ResultWarning, Trace } from "@openstbench/core";
import type { Measurements } from "../measurements.ts";
import type { TestSet } from "./test-set.ts";

export const LENGTHS_DIFFER = "source-lengths-differ";

/** Tools round a source's length, or pad it to a whole chunk. */
const SAME_LENGTH = { speech: 100, text: 1, share: 0.05 };

function agree(a: Trace, b: Trace): boolean {
  const [first, second] = [a.sourceLength!, b.sourceLength!];
  return Math.abs(first - second) <= Math.max(SAME_LENGTH[a.sourceType], SAME_LENGTH.share * Math.max(first, second));
}

/** By system, the rows in which its length is not that of most systems. Of two that disagree, neither is believed. */
export function disputedLengths(records: TestSet["records"], rows: number): Set<number>[] {
  const disputed = records.map(() => new Set<number>());
  const areLogs = records.length > 1 && records.some((own) => own.some((record) => record?.trace));
  for (let row = 0; areLogs && row < rows; row++) {
    const traces = records.map((own) => (own[row]?.trace?.sourceLength ? own[row]!.trace : undefined));
    for (const [system, trace] of traces.entries()) {
      if (trace === undefined) continue;
      const stated = traces.filter((other) => other?.sourceType === trace.sourceType);
      if (stated.filter((other) => agree(trace, other!)).length * 2 <= stated.length) disputed[system]!.add(row);
    }
  }
  return disputed;
}

export function warningsAboutLengths({ systems, metrics }: Measurements, testSet: TestSet): ResultWarning[] {
  if (!metrics.some(({ made }) => [...made.values()].some((it) => it.made.needs.includes("trace")))) return [];
  const message =
    "Its log gives these sources other lengths than the other logs do, so they do not count for its latency. Check source_length.";
  return systems.flatMap(({ name }, system) => {
    const samples = [...testSet.disputed[system]!].map((row) => testSet.samples[row]!.id);
    return samples.length === 0 ? [] : { code: LENGTHS_DIFFER, message, system: name, samples };
  });
}
