// What each metric makes of one instance.
import { playbackOf } from "../clocks.ts";
import { type LatencyUnit, splitUnits } from "../units.ts";
import { type Instance, NoValue } from "./instance.ts";
import { averageLagging, averageProportion, countBefore, differentiableLagging, meanLag, sum } from "./lagging.ts";

/** Where a lagging metric takes its times from, and how its tool of origin measures a reference. */
export type Reading = {
  times(instance: Instance): readonly number[];
  countReference(reference: string, unit: LatencyUnit): number;
};

// In SimulEval a double space adds a word, and the spaces inside a reference count as characters.
const countAsSimulEval = (text: string, unit: LatencyUnit) => (unit === "word" ? text.split(" ") : [...text]).length;

function shortFormTimes(instance: Instance): readonly number[] {
  if (instance.output.delays.at(-1)! < instance.sourceLength) {
    instance.warn("ends-early", "The output ended before the source did. Latency does not count what went unheard.");
  }
  return instance.times();
}

export const SHORT_FORM: Reading = { times: shortFormTimes, countReference: countAsSimulEval };

export const OMNISTEVAL: Reading = {
  times: (instance) => instance.times(),
  countReference: (text, unit) => countAsSimulEval(unit === "word" ? text : text.replaceAll(" ", ""), unit),
};

/** SimulEval's SpeechAlign forms: the moment at which a listener hears each word. */
export const SPOKEN: Reading = {
  times(instance) {
    const { startsMs } = playbackOf(instance.speech);
    return instance.spokenUnits().map(({ piece, withinMs }) => startsMs[piece]! + withinMs);
  },
  countReference: countAsSimulEval,
};

function read(reading: Reading, instance: Instance) {
  const times = reading.times(instance);
  const referenceLength = instance.referenceLength(times.length, reading.countReference);
  return { times, referenceLength, longerLength: Math.max(times.length, referenceLength) };
}

function overReference(reading: Reading, formula: typeof averageLagging) {
  return (instance: Instance) => {
    const { times, referenceLength } = read(reading, instance);
    if (referenceLength === 0) throw new NoValue("empty-reference", "an empty reference sets no pace");
    return formula(times, instance.sourceLength, referenceLength);
  };
}

export const al = (reading: Reading) => overReference(reading, averageLagging);

export const ap = (reading: Reading) => overReference(reading, averageProportion);

export const laal = (reading: Reading) => (instance: Instance) => {
  const { times, longerLength } = read(reading, instance);
  return averageLagging(times, instance.sourceLength, longerLength);
};

/**
 * simulstream subtracts in seconds. Where a word comes just as its sentence ends, rounding decides whether the words
 * after it count, so its published figures need the same arithmetic.
 */
export function streamLaal(instance: Instance): number {
  const seconds = (ms: number) => Math.round(ms * 1e6) / 1e9;
  const offsetMs = instance.trace.sentence?.offsetMs ?? 0;
  const reading: Reading = {
    times: () => instance.times().map((time) => seconds(time + offsetMs) - seconds(offsetMs)),
    countReference: (text, unit) => (unit === "word" ? text.split(" ").filter(Boolean) : [...text]).length,
  };
  const { times, longerLength } = read(reading, instance);
  return 1000 * averageLagging(times, seconds(instance.sourceLength), longerLength);
}

export const dal = (reading: Reading) => (instance: Instance) =>
  differentiableLagging(reading.times(instance), instance.sourceLength);

/** YAAL and LongYAAL (Polák et al., 2025): only the units before `end`, and `null` if there is none. */
function laggingBefore(end: number, reading: Reading, instance: Instance): number | null {
  const { times, longerLength } = read(reading, instance);
  const step = instance.sourceLength / longerLength;
  const count = countBefore(times, end);
  return count === 0 ? null : meanLag(times, count, step);
}

function orTooLate(lagging: number | null): number {
  if (lagging === null) throw new NoValue("no-simultaneous-output", "nothing came out before the source ended");
  return lagging;
}

export const yaal = (instance: Instance) => orTooLate(laggingBefore(instance.sourceLength, SHORT_FORM, instance));

export function longYaal(instance: Instance): number {
  const endMs = instance.trace.sentence?.untilEndMs;
  if (endMs === undefined) throw new NoValue("no-recording-end", "the log does not say when the recording ends");
  return orTooLate(laggingBefore(endMs, OMNISTEVAL, instance));
}

/** Units before the source ended, all units, the source time that YAAL leaves for them, and all source time. */
export function degeneracyTerms(instance: Instance): number[] {
  instance.requireOutput();
  const { sourceLength } = instance;
  const times = instance.times();
  const lagging = laggingBefore(sourceLength, SHORT_FORM, instance);
  const expected = lagging === null ? [0, 0] : [Math.max(0, sourceLength - lagging), sourceLength];
  return [countBefore(times, sourceLength), times.length, ...expected];
}

/** When the last unit of text came out, or the last piece of speech has been played. */
export const finishTime = (instance: Instance): number =>
  instance.output.kind === "speech" ? instance.endOfPlayback() : instance.times().at(-1)!;

export function firstSpokenTime(instance: Instance): number {
  const { piece, withinMs } = instance.spokenUnits()[0]!;
  return instance.pieceTimes()[piece]! + withinMs;
}

/** Time spent and time of audio. A sentence takes an equal share of both from its recording. */
export function spentOverAudio(instance: Instance, spentMs: number): [number, number] {
  const recording = instance.trace.sentence?.recording;
  if (recording === undefined) {
    instance.requireOutput();
    return [spentMs, instance.sourceLength];
  }
  if (!recording.durationMs) throw new NoValue("no-source-length", "the log does not give the recording's length");
  return [spentMs / recording.sentences, recording.durationMs / recording.sentences];
}

/** Units taken back, each deletion counted by itself as simulstream counts them, and units of the final text. */
export function erasureTerms(instance: Instance): number[] {
  const erased = instance.trace.erasures!.map(({ text }) => splitUnits(text, instance.unit).length);
  return [sum(erased), instance.times().length];
}
