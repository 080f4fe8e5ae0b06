import { COLUMNS, FIELDS, type Fields, isOutputField, type KindValues, type SampleField } from "./fields.ts";

export type { SampleField };

/** Mono samples in [-1, 1]. The rate always travels with them. */
export type Waveform = { readonly samples: Float32Array; readonly sampleRate: number };

/** A clip as a metric or a recogniser gets it: the path of a file, the bytes of one, or decoded samples. */
export type AudioInput = string | Uint8Array | Waveform;

/** A clip as you may give it: also an `ArrayBuffer`, a `Blob` or `File`, or a `file:` URL or its `href`. */
export type AudioLike =
  | AudioInput
  | ArrayBufferLike
  | { readonly size: number; arrayBuffer(): Promise<ArrayBuffer> }
  | { readonly href: string; readonly protocol: string };

/** A spoken word and its place in the clip. */
export type TimedWord = { readonly word: string; readonly startMs: number; readonly endMs: number };

/** One block of subtitles. `lines` are as a player shows them. */
export type Cue = {
  readonly startMs: number;
  readonly endMs: number;
  readonly lines: readonly string[];
  /** The lines as a SubRip file has them, where they hold markup, which some reference tools score as text. */
  readonly markedUp?: readonly string[];
};

/** A system's subtitles for one recording, and the reference's. */
export type SubtitlePair = { readonly hypothesis: readonly Cue[]; readonly reference: readonly Cue[] };

/** A term of the source, with each translation that is accepted. Without `source`, the output must hold it in any case. */
export type Term = { readonly source?: string; readonly targets: readonly string[] };

/**
 * Why a sample has no value. `skipped` is a short kebab-case code that results count; `reason` is for people. A code
 * that starts with `source-` is a fault of the test set, and is not held against the system.
 */
export type Skip = { readonly skipped: string; readonly reason: string };

type FieldValues<Clip> = { readonly [Name in keyof Fields]?: KindValues<Clip>[Fields[Name]["kind"]] };

/** One input and what one system made of it. A `Sample<AudioLike>` has its clips in any form. */
export interface Sample<Clip = AudioInput> extends FieldValues<Clip> {
  readonly id: string;
  /** Any other columns, for grouping. */
  readonly tags?: Readonly<Record<string, string>>;
  /** Why a field is missing, where that is known: a file that was not found, a recogniser that failed. */
  readonly absent?: { readonly [Field in SampleField]?: Skip };
}

/** A sample that is known to have `Names`. */
export type SampleWith<Names extends SampleField> = Sample & Required<Pick<Sample, Names>>;

/** One system's outputs. Systems are paired with each other by sample id. */
export type System<Clip = AudioInput> = {
  readonly name: string;
  readonly samples: readonly Sample<Clip>[];
  /** The signature of what made a field, such as a resegmenter. It joins that of each metric which reads the field. */
  readonly origins?: { readonly [Field in SampleField]?: string };
  /** The default of the option `resampleBy`: a tag whose samples are not independent, as `recording` in long form. */
  readonly resampleBy?: string;
};

/** Whether the sample has a value for the field. An empty text is one, and an empty list of references is not. */
export function hasField(sample: Sample, field: SampleField): boolean {
  const value = sample[field];
  return FIELDS[field]?.kind === "texts" ? Boolean((value as KindValues["texts"])?.length) : value !== undefined;
}

type Preferring = { readonly prefers?: { readonly [Field in SampleField]?: SampleField } | undefined };

/** Each field of this sample that yields to a preferred one, with that one. A clip that was named but not found counts. */
export const preferredIn = (sample: Sample<unknown>, { prefers = {} }: Preferring) =>
  (Object.entries(prefers) as [SampleField, SampleField][]).filter(
    ([, preferred]) => (sample[preferred] ?? sample.absent?.[preferred]) !== undefined,
  );

/** The sample as a measurement sees it, with the fields that it prefers in the places of the usual ones. */
export function asPreferredBy<Clip>(measurement: Preferring, sample: Sample<Clip>): Sample<Clip> {
  if (measurement.prefers === undefined) return sample;
  let seen = sample;
  for (const [usual, preferred] of preferredIn(sample, measurement)) {
    seen = { ...seen, [usual]: sample[preferred], absent: { ...seen.absent, [usual]: sample.absent?.[preferred] } };
  }
  return seen;
}

/** The code under which a sample that lacks `field` is skipped. */
export const skipCodeFor = (field: SampleField): string =>
  isOutputField(field) ? "no-output" : `no-${COLUMNS[field].replaceAll("_", "-")}`;

/** The skip for a sample that lacks one of `needs`, or `undefined` if it has them all. */
export function skipIfLacking(sample: Sample, needs: readonly SampleField[]): Skip | undefined {
  if (needs.every((field) => hasField(sample, field))) return undefined;
  const lacking = needs.filter((field) => !hasField(sample, field));
  // A gap in the test set is not the system's fault, so it is named first.
  const field = lacking.find((candidate) => !isOutputField(candidate)) ?? lacking[0]!;
  return sample.absent?.[field] ?? { skipped: skipCodeFor(field), reason: `the sample has no ${COLUMNS[field]}` };
}
