// The fields of a sample. Types, manifest headers, flags, `samples.jsonl` and cache keys all follow from this table.
import type { AudioInput, Cue, SubtitlePair, Term, TimedWord } from "./sample.ts";
import type { Trace } from "./trace.ts";

/** What a field of each kind holds. */
export type KindValues<Clip = AudioInput> = {
  text: string;
  texts: readonly string[];
  label: string;
  labels: readonly string[];
  language: string;
  clip: Clip;
  words: readonly TimedWord[];
  trace: Trace;
  cues: readonly Cue[];
  subtitles: SubtitlePair;
  terms: readonly Term[];
};

export type FieldKind = keyof KindValues;

type FieldRow = {
  /** Its name in manifests, in `samples.jsonl` and in messages. */
  readonly column: string;
  readonly kind: FieldKind;
  readonly owner: "test-set" | "system";
  /** Its key among the inputs of `loadSystems`, and its flag. Only a field that has these can be a manifest's column. */
  readonly input?: { readonly key: string; readonly flag: string; readonly help: string };
  /** Other headers that always mean this field, divided by spaces. */
  readonly aliases?: string;
  /** Headers that mean it only in a file that was given for this one field, the likeliest first. */
  readonly generalNames?: string;
  /** An empty cell is an empty value. Without this, it says that the sample lacks the field. */
  readonly keepsEmpty?: true;
  /** The field from which it is made where it is not given. */
  readonly madeFrom?: "targetAudio";
  /** Its clips need not be named after the samples, and one may serve them all. */
  readonly isShared?: true;
};

const CLIP_NAMES = "audio path file wav mp3 audio_path wav_path audio_file audio_filepath file_name filename";

/** The order of the rows is that of the flags in the help, and of the keys in `samples.jsonl`. */
export const FIELDS = {
  source: {
    column: "source",
    kind: "text",
    owner: "test-set",
    input: { key: "source", flag: "--source <file>", help: "the source text" },
    aliases: "src source_text src_text source_sentence sources",
    generalNames: "text sentence",
  },
  references: {
    column: "reference",
    kind: "texts",
    owner: "test-set",
    input: { key: "references", flag: "--reference <file>", help: "reference translations" },
    aliases: "ref references refs reference_text ref_text reference_translation gold",
    generalNames: "tgt_text tgt target translation text sentence target_text",
  },
  /** The system's own text. An empty string is an output; `undefined` is none. */
  hypothesis: {
    column: "hypothesis",
    kind: "text",
    owner: "system",
    input: { key: "hypotheses", flag: "--hypothesis <[name=]file>", help: "a system's text, or - for standard input" },
    aliases:
      "hyp mt hypotheses hyps hypo hypothesis_text hyp_text prediction predictions pred output system_output mt_output machine_translation",
    generalNames: "target_text translation text tgt_text tgt target sentence",
    keepsEmpty: true,
  },
  /** The transcript of `targetAudio`. */
  asrText: {
    column: "asr_text",
    kind: "text",
    owner: "system",
    input: { key: "asrTexts", flag: "--asr-text <[name=]file>", help: "transcripts of a system's speech" },
    aliases: "asr asr_transcript asr_output",
    generalNames: "transcript transcription text sentence",
    keepsEmpty: true,
    madeFrom: "targetAudio",
  },
  /** The words of `targetAudio`, with their times. */
  wordTimes: { column: "word_times", kind: "words", owner: "system", madeFrom: "targetAudio" },
  sourceAudio: {
    column: "source_audio",
    kind: "clip",
    owner: "test-set",
    input: {
      key: "sourceAudio",
      flag: "--source-audio <path>",
      help: "the source speech: a folder, a file or a list of paths",
    },
    aliases: "src_audio source_wav src_wav source_audio_path src_audio_path source_audio_file source_speech",
    generalNames: CLIP_NAMES,
  },
  /** The voice that the speaker metrics compare with, where it is not that of `sourceAudio`. */
  speakerAudio: {
    column: "speaker_audio",
    kind: "clip",
    owner: "test-set",
    input: {
      key: "speakerAudio",
      flag: "--speaker-audio <path>",
      help: "the voice to compare with, where it is not the source's; one file serves all samples",
    },
    aliases: "speaker_wav speaker_audio_path speaker_audio_file",
    generalNames: CLIP_NAMES,
    isShared: true,
  },
  targetAudio: {
    column: "target_audio",
    kind: "clip",
    owner: "system",
    input: { key: "targetAudio", flag: "--target-audio <[name=]path>", help: "a system's speech, likewise" },
    aliases:
      "tgt_audio target_wav tgt_wav target_audio_path tgt_audio_path target_audio_file target_speech predicted_audio pred_audio hyp_audio output_audio",
    generalNames: CLIP_NAMES,
  },
  /** The reference emotion label. */
  emotion: {
    column: "emotion",
    kind: "label",
    owner: "test-set",
    input: { key: "emotion", flag: "--emotion <file>", help: "reference emotion labels" },
    aliases: "emotions emotion_label reference_label reference_labels",
    generalNames: "label class reference",
  },
  /** The acoustic events that the output should hold. An empty list says that there are none. */
  events: {
    column: "events",
    kind: "labels",
    owner: "test-set",
    input: { key: "events", flag: "--events <file>", help: "the acoustic events that each output should hold" },
    aliases: "event event_tags reference_tags",
    generalNames: "tags labels label classes",
    keepsEmpty: true,
  },
  /** The terms that the translation must use. */
  terms: {
    column: "terms",
    kind: "terms",
    owner: "test-set",
    input: { key: "terms", flag: "--terms <file>", help: "the terms that each translation must use" },
  },
  /** The system's subtitles for this sample's time. Each cue of a file is in exactly one sample. */
  hypothesisCues: { column: "hypothesis_cues", kind: "cues", owner: "system" },
  referenceCues: { column: "reference_cues", kind: "cues", owner: "test-set" },
  /** The whole files of which the sample's cues are the very objects, since edits cross from one sample to the next. */
  wholeSubtitles: { column: "whole_subtitles", kind: "subtitles", owner: "system" },
  trace: { column: "trace", kind: "trace", owner: "system" },
  sourceLang: {
    column: "source_lang",
    kind: "language",
    owner: "test-set",
    input: { key: "sourceLang", flag: "--source-lang <code>", help: "a language code or an English name" },
    aliases: "src_lang source_language src_language",
  },
  targetLang: {
    column: "target_lang",
    kind: "language",
    owner: "test-set",
    input: {
      key: "targetLang",
      flag: "--target-lang <code>",
      help: "picks the tokenizer, the units and the recogniser's language",
    },
    aliases: "tgt_lang target_language tgt_language",
  },
} as const satisfies Record<string, FieldRow>;

export type Fields = typeof FIELDS;

/** The name of a text, clip, label or trace in a `Sample`, as a metric's `needs` and `reads` list it. */
export type SampleField = keyof Fields;

/** A row with its name. */
export type Field<Kind extends FieldKind = FieldKind> = {
  [Name in SampleField]: FieldRow & { readonly name: Name } & Pick<Fields[Name], "column" | "kind">;
}[SampleField] & { readonly kind: Kind };

export const ALL_FIELDS = Object.entries(FIELDS).map(([name, row]) => ({ name, ...row })) as readonly Field[];

/** Whole subtitle files would repeat in every line of `samples.jsonl` what the other lines hold. */
export const STORED_FIELDS = ALL_FIELDS.filter(
  (field): field is Field<Exclude<FieldKind, "subtitles">> => field.kind !== "subtitles",
);

/** The fields of these kinds, kind by kind. */
export const fieldsOfKind = <Kind extends FieldKind>(...kinds: Kind[]) =>
  kinds.flatMap((kind) => ALL_FIELDS.filter((field): field is Field<Kind> => field.kind === kind));

/** Each field's name in manifests, in `samples.jsonl` and in messages. */
export const COLUMNS = Object.fromEntries(ALL_FIELDS.map(({ name, column }) => [name, column])) as {
  readonly [Name in SampleField]: Fields[Name]["column"];
};

/** Whether the system, rather than the test set, answers for this field. */
export const isOutputField = (field: SampleField): boolean => FIELDS[field]?.owner === "system";
