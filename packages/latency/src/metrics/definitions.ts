import type { Json, Warning } from "@openstbench/core";
import * as formula from "./formulas.ts";
import type { Instance } from "./instance.ts";
import { sum } from "./lagging.ts";
import { spokenTokenDelay, tokenDelay } from "./token-delay.ts";

export type Definition = {
  readonly label: string;
  readonly meaning: string;
  readonly unit?: "ms" | "%";
  /** Whether it has a computation-aware form. */
  readonly aware?: true;
  readonly headline?: true;
  /** The kind of output that it is for, if only one. `spoken` is speech with word times. */
  readonly output?: "text" | "speech" | "spoken";
  /** `short`: one utterance a sample. A cut: sentences of a long recording. Absent: either. */
  readonly form?: "short" | "soft" | "min-wer" | "spoken";
  /** Its computation-aware form is of the moment at which speech has been played. */
  readonly endsWithPlayback?: true;
  /** What the trace must record. */
  readonly records?: "wallMs" | "modelMs" | "computeMs" | "erasures";
  /** The settings, beside the unit, that can move it. */
  readonly settings?: readonly ("reference" | "atd" | "repair")[];
  /** The numbers that are added up over samples. */
  terms(instance: Instance): number[];
  /** By default the first total over the second. */
  score?(totals: ArrayLike<number>): number | null;
  details?(totals: ArrayLike<number>): Record<string, Json>;
  warnings?(totals: ArrayLike<number>): Warning[];
};

/** The mean over the samples that have output. */
const mean = (value: (instance: Instance) => number) => (instance: Instance) => {
  instance.requireOutput();
  return [value(instance), 1];
};

const meanSpent = (field: "wallMs" | "modelMs") => (instance: Instance) => {
  const [spentMs, audioMs] = formula.spentOverAudio(instance, instance.trace[field]!);
  const weight = 1 / (instance.trace.sentence?.recording?.sentences ?? 1);
  return [(weight * spentMs) / audioMs, weight];
};

/** The cut hands every word to some sentence, so a repetition loop fills sentences that nobody has heard yet. */
const sentenceMean = (value: (instance: Instance) => number) =>
  mean((instance) => {
    const delays = instance.perUnit(instance.output.delays);
    if (delays.filter((delay) => delay <= 0).length * 2 > delays.length) {
      const cause =
        "Most words of these sentences came out before the sentence began, as with a repetition loop or a wrong cut";
      instance.warn("output-before-sentence", `${cause}. Their latency is the reference tool's, and is too low.`);
    }
    return value(instance);
  });

/** OmniSTEval flags a policy whose test value lies further than this from 0. */
const DEGENERACY_THRESHOLD = 20;

function degeneracy(totals: ArrayLike<number>) {
  const simultaneousWords = (100 * totals[0]!) / totals[1]!;
  const expectedSimultaneousWords = totals[3] ? (100 * totals[2]!) / totals[3] : null;
  const testValue = expectedSimultaneousWords === null ? null : expectedSimultaneousWords - simultaneousWords;
  // The score drops the sign, or -40 would rank above 0.
  const value = testValue === null ? null : Math.abs(testValue);
  const likelyDegenerate = value !== null && value > DEGENERACY_THRESHOLD;
  return { value, details: { simultaneousWords, expectedSimultaneousWords, testValue, likelyDegenerate } };
}

const DEGENERATE: Warning = {
  code: "degenerate-policy",
  message: "The policy is likely degenerate: YAAL does not fit the share of words that came before the source ended.",
};

/** A dub may start a moment before the speaker does. */
const EARLIEST_SPAN_MS = -500;

const AHEAD_OF_SOURCE: Warning = {
  code: "ahead-of-source",
  message: "On average the translation starts before its source does. Is the track on the source's time line?",
};

const ANY = { unit: "ms", aware: true, form: "short", settings: ["repair"] } as const;
const ATD = { ...ANY, settings: ["atd"] } as const;
const TEXT = { ...ANY, output: "text", headline: true, settings: ["reference", "repair"] } as const;
const LONG = { ...TEXT, form: "soft" } as const;
const GAPS = { output: "speech", form: "short" } as const;
const HEARD = { unit: "ms", output: "spoken", form: "short", settings: ["reference"] } as const;

/** Every latency metric but the computation-aware forms, in the order of a table. */
export const DEFINITIONS = {
  "start-offset": {
    ...ANY,
    headline: true,
    label: "StartOffset",
    meaning: "How much source had been heard when the first output came",
    terms: mean((instance) => instance.times()[0]!),
  },
  "end-offset": {
    ...ANY,
    headline: true,
    endsWithPlayback: true,
    label: "EndOffset",
    meaning: "From the end of the source to the end of the output",
    terms: mean((instance) => formula.finishTime(instance) - instance.sourceLength),
  },
  atd: {
    ...ATD,
    headline: true,
    label: "ATD",
    meaning: "Average token delay: from the end of a source token to the end of its output token",
    terms: mean((instance) => tokenDelay(instance, { takesTime: true })),
  },
  "custom-atd": {
    ...ATD,
    headline: true,
    label: "CustomATD",
    meaning: "ATD with output that takes no time to play",
    terms: mean((instance) => tokenDelay(instance, { takesTime: false })),
  },
  al: {
    ...TEXT,
    label: "AL",
    meaning: "Average lagging behind a system that emits the reference at an even pace",
    terms: mean(formula.al(formula.SHORT_FORM)),
  },
  laal: {
    ...TEXT,
    label: "LAAL",
    meaning: "Length-adaptive AL, which over-long output cannot lower",
    terms: mean(formula.laal(formula.SHORT_FORM)),
  },
  ap: {
    ...TEXT,
    unit: undefined,
    label: "AP",
    meaning: "Average proportion of the source that had been heard at each unit",
    terms: mean(formula.ap(formula.SHORT_FORM)),
  },
  dal: {
    ...TEXT,
    settings: ["repair"],
    label: "DAL",
    meaning: "Differentiable AL, in which a late unit delays those after it",
    terms: mean(formula.dal(formula.SHORT_FORM)),
  },
  yaal: {
    ...TEXT,
    label: "YAAL",
    meaning: "LAAL over the units that came before the source ended",
    terms: mean(formula.yaal),
  },
  degeneracy: {
    label: "Degeneracy",
    meaning: "The gap between the share of early words that YAAL implies and the true share; above 20, distrust YAAL",
    unit: "%",
    headline: true,
    output: "text",
    form: "short",
    settings: ["reference"],
    terms: formula.degeneracyTerms,
    score: (totals) => degeneracy(totals).value,
    details: (totals) => degeneracy(totals).details,
    warnings: (totals) => (degeneracy(totals).details.likelyDegenerate ? [DEGENERATE] : []),
  },
  "long-yaal": {
    ...LONG,
    label: "LongYAAL",
    meaning: "YAAL of a long recording's sentences, over the units that came before the recording ended",
    terms: sentenceMean(formula.longYaal),
  },
  "stream-laal": {
    ...LONG,
    form: "min-wer",
    label: "StreamLAAL",
    meaning: "LAAL of a long recording's sentences, cut by minimum WER",
    terms: sentenceMean(formula.streamLaal),
  },
  "long-al": {
    ...LONG,
    label: "LongAL",
    meaning: "AL after the soft cut",
    terms: sentenceMean(formula.al(formula.OMNISTEVAL)),
  },
  "long-laal": {
    ...LONG,
    label: "LongLAAL",
    meaning: "LAAL after the soft cut",
    terms: sentenceMean(formula.laal(formula.OMNISTEVAL)),
  },
  "long-ap": {
    ...LONG,
    unit: undefined,
    label: "LongAP",
    meaning: "AP after the soft cut",
    terms: sentenceMean(formula.ap(formula.OMNISTEVAL)),
  },
  "long-dal": {
    ...LONG,
    settings: ["repair"],
    label: "LongDAL",
    meaning: "DAL after the soft cut",
    terms: sentenceMean(formula.dal(formula.OMNISTEVAL)),
  },
  "ear-voice-span": {
    ...ANY,
    form: "spoken",
    output: "speech",
    headline: true,
    label: "Ear-voice span",
    meaning: "From the start of a sentence in the source to the first spoken word of its translation",
    terms: mean((instance) => instance.times()[0]!),
    warnings: (totals) => (totals[0]! / totals[1]! < EARLIEST_SPAN_MS ? [AHEAD_OF_SOURCE] : []),
  },
  erasure: {
    label: "Erasure",
    meaning: "Units shown and taken back, per unit of the final text",
    headline: true,
    output: "text",
    records: "erasures",
    terms: formula.erasureTerms,
  },
  rtf: {
    label: "RTF",
    meaning: "Wall time over source time, waiting included, as in OpenSTBench",
    headline: true,
    records: "wallMs",
    terms: meanSpent("wallMs"),
  },
  "model-rtf": {
    label: "Model RTF",
    meaning: "Model time, as the system reports it, over source time",
    headline: true,
    records: "modelMs",
    terms: meanSpent("modelMs"),
  },
  "compute-rtf": {
    label: "Compute RTF",
    meaning: "All computation time over all source time, as in simulstream",
    headline: true,
    records: "computeMs",
    terms: (instance) => formula.spentOverAudio(instance, instance.trace.computeMs!),
  },
  "finish-ratio": {
    ...ANY,
    unit: undefined,
    endsWithPlayback: true,
    label: "Finish ratio",
    meaning: "When the output ends, over the source's length; SimulEval calls it RTF",
    terms: mean((instance) => formula.finishTime(instance) / instance.sourceLength),
  },
  "num-chunks": {
    label: "NumChunks",
    meaning: "Pieces of speech, or units of text, per sample",
    form: "short",
    terms: mean((instance) => instance.times().length),
  },
  "discontinuity-sum": {
    ...GAPS,
    unit: "ms",
    headline: true,
    label: "DiscontinuitySum",
    meaning: "Total length of the silences in which playback waited for more speech",
    terms: mean((instance) => sum(instance.gaps())),
  },
  "discontinuity-num": {
    ...GAPS,
    headline: true,
    label: "DiscontinuityNum",
    meaning: "How often playback waited for more speech",
    terms: mean((instance) => instance.gaps().length),
  },
  "discontinuity-ave": {
    ...GAPS,
    unit: "ms",
    label: "DiscontinuityAve",
    meaning: "Mean length of a wait for more speech",
    terms: mean((instance) => {
      const gapsMs = instance.gaps();
      return sum(gapsMs) / Math.max(1, gapsMs.length);
    }),
  },
  "start-offset-speech-align": {
    ...ANY,
    output: "spoken",
    headline: true,
    label: "StartOffset_SpeechAlign",
    meaning: "When the first spoken word ends",
    terms: mean(formula.firstSpokenTime),
  },
  "atd-speech-align": {
    ...ATD,
    output: "spoken",
    headline: true,
    label: "ATD_SpeechAlign",
    meaning: "ATD with a token for each spoken word",
    terms: mean(spokenTokenDelay),
  },
  "custom-atd-speech-align": {
    ...ATD,
    output: "spoken",
    label: "CustomATD_SpeechAlign",
    meaning: "OpenSTBench's second name for ATD_SpeechAlign",
    terms: mean(spokenTokenDelay),
  },
  "end-offset-speech-align": {
    ...HEARD,
    settings: [],
    label: "EndOffset_SpeechAlign",
    meaning: "From the end of the source until the last word is heard",
    terms: mean((instance) => formula.SPOKEN.times(instance).at(-1)! - instance.sourceLength),
  },
  "al-speech-align": {
    ...HEARD,
    label: "AL_SpeechAlign",
    meaning: "AL of the words as they are heard",
    terms: mean(formula.al(formula.SPOKEN)),
  },
  "laal-speech-align": {
    ...HEARD,
    label: "LAAL_SpeechAlign",
    meaning: "LAAL of the words as they are heard",
    terms: mean(formula.laal(formula.SPOKEN)),
  },
  "ap-speech-align": {
    ...HEARD,
    unit: undefined,
    label: "AP_SpeechAlign",
    meaning: "AP of the words as they are heard",
    terms: mean(formula.ap(formula.SPOKEN)),
  },
  "dal-speech-align": {
    ...HEARD,
    settings: [],
    label: "DAL_SpeechAlign",
    meaning: "DAL of the words as they are heard",
    terms: mean(formula.dal(formula.SPOKEN)),
  },
} satisfies Record<string, Definition>;
