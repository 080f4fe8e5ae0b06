// Scoring is planned on stand-ins for the outputs before hours of running, so that its settings are checked by the very
// code that will read them.
import type { Sample, SampleField, Trace } from "@openstbench/core";

export const PIECE_MS = 100;

/** The trace of a system that does all that one can: whatever it cannot be scored by, no system can. */
export function standInTrace(speaks: boolean): Trace {
  const times = { delays: [0], elapsedMs: [0] };
  return {
    sourceType: "speech",
    sourceLength: PIECE_MS,
    clock: "wall",
    output: speaks ? { kind: "speech", ...times, durationsMs: [PIECE_MS] } : { kind: "text", ...times, texts: ["a"] },
    ...{ erasures: [], wallMs: 0, computeMs: 0, modelMs: 0 },
  };
}

export function withStandIns(samples: readonly Sample[], fields: readonly SampleField[]): Sample[] {
  const speaks = fields.includes("targetAudio");
  // Any file that exists will do for the speech, since none is read.
  const all: Partial<Sample> = { hypothesis: "a", targetAudio: process.execPath, trace: standInTrace(speaks) };
  const outputs = Object.fromEntries(fields.map((field) => [field, all[field]]));
  return samples.map((sample) => ({ ...sample, ...outputs }));
}
