import type { Trace } from "./trace.ts";

/** Mono samples in [-1, 1]. The rate always travels with them. */
export type Waveform = { readonly samples: Float32Array; readonly sampleRate: number };

/** A clip: the path of a file, the bytes of one, or decoded samples. */
export type AudioInput = string | Uint8Array | Waveform;

/** A spoken word and its place in the clip. */
export type TimedWord = { readonly word: string; readonly startMs: number; readonly endMs: number };

/**
 * Why a sample has no value. `skipped` is a short kebab-case code that results count; `reason` is for people. A code
 * that starts with `source-` is a fault of the test set, and is not held against the system.
 */
export type Skip = { readonly skipped: string; readonly reason: string };

/** One input and what one system made of it. */
export interface Sample {
  readonly id: string;
  readonly source?: string;
  readonly references?: readonly string[];
  /** The system's own text. An empty string is an output; `undefined` is none. */
  readonly hypothesis?: string;
  /** The transcript of `targetAudio`. */
  readonly asrText?: string;
  /** The words of `targetAudio`, with their times. */
  readonly wordTimes?: readonly TimedWord[];
  readonly sourceAudio?: AudioInput;
  readonly targetAudio?: AudioInput;
  /** The reference emotion label. */
  readonly emotion?: string;
  /** The acoustic events that the output should hold. An empty list says that there are none. */
  readonly events?: readonly string[];
  readonly trace?: Trace;
  readonly sourceLang?: string;
  readonly targetLang?: string;
  /** Any other columns, for grouping. */
  readonly tags?: Readonly<Record<string, string>>;
  /** Why a field is missing, where that is known: a file that was not found, a recogniser that failed. */
  readonly absent?: { readonly [Field in SampleField]?: Skip };
}

export type SampleField = Exclude<keyof Sample, "id" | "tags" | "absent">;

/** A sample that is known to have `Fields`. */
export type SampleWith<Fields extends SampleField> = Sample & Required<Pick<Sample, Fields>>;

/** One system's outputs. Systems are paired with each other by sample id. */
export type System = {
  readonly name: string;
  readonly samples: readonly Sample[];
  /** The signature of what made a field, such as a resegmenter. It joins that of each metric which reads the field. */
  readonly origins?: { readonly [Field in SampleField]?: string };
};

/** Each field's name in manifests, in `samples.jsonl` and in messages. */
export const COLUMNS = {
  source: "source",
  references: "reference",
  hypothesis: "hypothesis",
  asrText: "asr_text",
  wordTimes: "word_times",
  sourceAudio: "source_audio",
  targetAudio: "target_audio",
  emotion: "emotion",
  events: "events",
  trace: "trace",
  sourceLang: "source_lang",
  targetLang: "target_lang",
} as const satisfies Record<SampleField, string>;

const OUTPUT_FIELDS: readonly SampleField[] = ["hypothesis", "asrText", "wordTimes", "targetAudio", "trace"];

/** Whether the system, rather than the test set, answers for this field. */
export const isOutputField = (field: SampleField): boolean => OUTPUT_FIELDS.includes(field);

export function hasField(sample: Sample, field: SampleField): boolean {
  return field === "references" ? (sample.references?.length ?? 0) > 0 : sample[field] !== undefined;
}

/** The skip for a sample that lacks one of `needs`, or `undefined` if it has them all. */
export function skipIfLacking(sample: Sample, needs: readonly SampleField[]): Skip | undefined {
  const lacking = needs.filter((field) => !hasField(sample, field));
  // A gap in the test set is not the system's fault, so it is named first.
  const field = lacking.find((candidate) => !isOutputField(candidate)) ?? lacking[0];
  if (field === undefined) return undefined;
  const skipped = isOutputField(field) ? "no-output" : `no-${COLUMNS[field].replace("_", "-")}`;
  return sample.absent?.[field] ?? { skipped, reason: `the sample has no ${COLUMNS[field]}` };
}
