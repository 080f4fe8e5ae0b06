import type { Sample, Trace } from "@openstbench/core";
import { type LatencyId, type LatencySettings, latency } from "../src/index.ts";

type Times = { readonly sourceLength: number; readonly delays: number[]; readonly elapsedMs?: number[] };

const traceOf = ({ sourceLength, elapsedMs }: Times, output: Trace["output"]): Trace => ({
  sourceType: "speech",
  sourceLength,
  output,
  ...(elapsedMs && { clock: "cumulative" }),
});

/** A word for each delay, against a reference of `referenceWords` words. */
export function textSample(times: Times, referenceWords = times.delays.length, more: Partial<Trace> = {}): Sample {
  const { delays, elapsedMs } = times;
  const trace = traceOf(times, { kind: "text", texts: delays.map(() => " word"), delays, elapsedMs });
  return { id: "0", references: ["word ".repeat(referenceWords).trim()], trace: { ...trace, ...more } };
}

export function speechSample(times: Times, durationsMs: number[], gapsInAudio?: boolean): Sample {
  const { delays, elapsedMs } = times;
  return { id: "0", trace: traceOf(times, { kind: "speech", delays, elapsedMs, durationsMs, gapsInAudio }) };
}

export const scoreOf = (id: LatencyId, samples: Sample | Sample[], settings?: LatencySettings) =>
  latency([samples].flat(), { ...settings, ids: [id] })[id]!;

export const jsonLines = (...records: unknown[]) => `${records.map((record) => JSON.stringify(record)).join("\n")}\n`;
