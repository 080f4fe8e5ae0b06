/** Invented runs, for tests of the page. */
import type { Run, SampleRecord, Trace } from "@openstbench/core";
import { resultOf } from "./results.ts";

const WORDS = "the a train leaves arrives morning evening station ticket we they never always north river".split(" ");

const sentence = (seed: number, changed = -1) =>
  Array.from(
    { length: 14 },
    (_, word) => WORDS[(seed * (word + 3) + word * word + Number(word === changed)) % 15],
  ).join(" ");

/** One word every `stepMs`, and 100 ms of computation. */
export function traceOf(text: string, stepMs: number): Trace {
  const texts = text.split(/(?= )/);
  const delays = texts.map((_, word) => (word + 1) * stepMs);
  const output = { kind: "text", texts, delays, elapsedMs: delays.map((delay) => delay + 100) } as const;
  return { sourceType: "speech", sourceLength: delays.at(-1), clock: "wall", output };
}

/** Every system's BLEU rises and its WER falls with the sample's number. */
export function runOf(
  names: readonly string[],
  count: number,
  extra: (sample: number, system: number) => Partial<SampleRecord> = () => ({}),
): Run {
  const samples = names.flatMap((system, rank) =>
    Array.from(
      { length: count },
      (_, sample): SampleRecord => ({
        system,
        id: `s${sample}`,
        source: sentence(sample + 7),
        reference: [sentence(sample)],
        hypothesis: sentence(sample, rank),
        scores: { bleu: (90 * sample) / count + rank, wer: 1 - sample / count, laal: 1500 + 400 * rank, comet: null },
        stats: {},
        ...extra(sample, rank),
      }),
    ),
  );
  return { result: resultOf(names, (system) => ({ ...system, samples: count })), samples };
}
