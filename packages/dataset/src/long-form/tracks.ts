// Reads the audio that was given for whole recordings: systems' tracks, the source, the speaker's voice.
import { type AudioInput, OptionError, type Sample, type Skip, type Trace } from "@openstbench/core";
import { ALL_FIELDS, optionWord } from "@openstbench/core/internal";
import { recordingName } from "@openstbench/latency";
import type { Output } from "../assemble.ts";
import { MissingClip } from "../clip-paths.ts";
import type { Column } from "../column.ts";
import type { GivenInput, NamedPath, Reading, ScoreInputs } from "../inputs.ts";
import { fill, type MutableSample } from "../mutable-sample.ts";
import { countMatches, matchNames, numbersIn } from "../pairing/match-ids.ts";
import { pairWith } from "../pairing/pair.ts";
import { readColumns } from "../read-column.ts";
import { STANDARD_INPUT } from "../text-file.ts";
import { type LongForm, pairByName, type Recording, spansInFile } from "./recordings.ts";
import { NOT_CUT, type Track, type UncutRecording } from "./uncut.ts";

type Clips = Column<AudioInput | MissingClip | undefined>;

/** An output that has a track, or none, for each recording. */
export type TrackOutput = Output & { readonly tracks?: readonly (Track | undefined)[] };

const fieldNamed = (name: string) => ALL_FIELDS.find((field) => field.name === name)!;

const readClips = async (given: GivenInput, reading: Reading) =>
  (await readColumns([given], undefined, reading))[0] as Clips;

function namesOf({ ids, values }: Clips): string[] {
  const paths = values.map((clip) => (clip instanceof MissingClip ? clip.path : clip));
  return (ids ?? paths.map((path) => (typeof path === "string" ? path : ""))).map(recordingName);
}

/** Whether clips are those of the segmentation's recordings, and not of its sentences. */
async function areWhole(given: GivenInput, { segments, tracks = [] }: ScoreInputs, reading: Reading): Promise<boolean> {
  if (segments === undefined || given.input === STANDARD_INPUT) return false;
  const spans = await spansInFile(segments, reading);
  const recordings = [...new Set(spans.map(({ recording }) => recording))];
  if (recordings.length === spans.length && tracks.length === 0) return false;
  const names = namesOf(await readClips(given, { ...reading, warnings: [] }));
  if (names.length === 1 && recordings.length === 1) return true;
  const numberSentences = names.length > recordings.length && numbersIn(names) !== undefined;
  return !numberSentences && countMatches(matchNames(recordings, [...new Set(names)], true)) > 0;
}

/** The test set's inputs that hold a clip for each recording. */
export async function findWholeClips(given: readonly GivenInput[], inputs: ScoreInputs, reading: Reading) {
  const whole: GivenInput[] = [];
  for (const clips of given.filter(({ field }) => field.kind === "clip")) {
    if (clips.field.isShared && (await readClips(clips, { ...reading, warnings: [] })).values.length === 1) continue;
    if (!(await areWhole(clips, inputs, reading))) continue;
    whole.push(clips);
    if (clips.field.owner === "test-set") continue;
    throw new OptionError({
      file: typeof clips.input === "string" ? clips.input : undefined,
      problem: `this is speech for whole recordings, and ${optionWord("targetAudio")} takes a clip for each sentence`,
      remedy: `Give it as ${optionWord("tracks")}, which is cut into the sentences.`,
    });
  }
  return whole;
}

async function clipsByRecording(given: GivenInput, longForm: LongForm) {
  const { byRecording, reading } = longForm;
  const clips = await readClips(given, reading);
  const isOnlyOne = clips.values.length === 1 && byRecording.ids.length === 1;
  if (isOnlyOne) return clips.values;
  return pairByName(clips, namesOf(clips), longForm) ?? pairWith(byRecording, clips, reading).values;
}

function checkTimed({ recordings, inputs }: LongForm): void {
  if (recordings.every(({ spans }) => spans.every(({ offsetMs }) => offsetMs !== undefined))) return;
  throw new OptionError({
    file: inputs.segments,
    problem: "cutting speech needs the times of the reference sentences",
    remedy: `Give ${optionWord("segments")}, with an offset and a duration for each. For a clip per sentence, give ${optionWord("targetAudio")}.`,
  });
}

/** The sentences of a recording before any speech was found for them. `whole` is the trace of a log. */
export function awaitingSpeech({ name, spans }: Recording, why: Skip, whole?: Trace): Partial<Sample>[] {
  const recording = { name, durationMs: whole?.sourceLength, sentences: spans.length };
  const output = { kind: "speech", delays: [], durationsMs: [], ...(whole?.clock && { elapsedMs: [] }) } as const;
  return spans.map(({ offsetMs, durationMs: sourceLength }) => ({
    trace: { ...whole, sourceType: "speech", sourceLength, output, sentence: { cut: "spoken", offsetMs, recording } },
    absent: { targetAudio: why },
  }));
}

export async function readTrack({ name, input }: NamedPath, longForm: LongForm): Promise<TrackOutput> {
  const clips = await clipsByRecording({ input, field: fieldNamed("targetAudio") }, longForm);
  const tracks = clips.map((audio) => (audio === undefined || audio instanceof MissingClip ? undefined : { audio }));
  const values = longForm.recordings.flatMap((recording, i) => {
    const clip = clips[i];
    const reason =
      clip instanceof MissingClip ? `${clip.path}: no such file` : `there is no track for ${recording.name}`;
    const lacking = { skipped: "no-output", reason };
    if (tracks[i]) return awaitingSpeech(recording, NOT_CUT);
    return recording.spans.map(() => ({ absent: { trace: lacking, ...(clip && { targetAudio: lacking }) } }));
  });
  return { name, input, field: fieldNamed("trace"), isRecorded: true, hasTrack: true, values, tracks };
}

/**
 * Gives the test set the clips that came by recording, and returns each recording's source. Without an input of its
 * own, that is the one clip that all its sentences name, or else the one that a log was recorded from.
 */
export async function takeWholeClips(
  given: readonly GivenInput[],
  logged: readonly (AudioInput | undefined)[] | undefined,
  longForm: LongForm,
): Promise<(AudioInput | undefined)[]> {
  const { recordings } = longForm;
  const sources = recordings.map(({ samples }, i) => {
    const [named, ...others] = new Set(samples.map(({ sourceAudio }) => sourceAudio));
    if (logged === undefined || others.length > 0) return undefined;
    return named === undefined ? logged[i] : samples.length > 1 ? named : undefined;
  });
  for (const input of given) {
    for (const [i, clip] of (await clipsByRecording(input, longForm)).entries()) {
      const isToCut = input.field.name === "sourceAudio" && !(clip instanceof MissingClip);
      if (isToCut) sources[i] = clip;
      else for (const sample of recordings[i]!.samples) fill(sample, input.field, clip);
    }
  }
  for (const [i, { samples }] of recordings.entries()) {
    for (const sample of sources[i] === undefined ? [] : (samples as MutableSample[])) {
      sample.absent = { ...sample.absent, sourceAudio: NOT_CUT };
    }
  }
  return sources;
}

/** `undefined` where there is no audio to cut. */
export function uncutRecordings(
  longForm: LongForm,
  sources: readonly (AudioInput | undefined)[],
  systemOf: ReadonlyMap<Omit<TrackOutput, "values">, string>,
): UncutRecording[] | undefined {
  const { resegmenter, mweralign, latencyUnit } = longForm.inputs;
  let position = 0;
  const recordings = longForm.recordings.map(({ name, spans, samples }, i) => ({
    name,
    sentences: spans.map(({ offsetMs = 0, durationMs = 0 }, at) => ({
      id: samples[at]!.id,
      position: position++,
      offsetMs,
      durationMs,
    })),
    source: sources[i],
    tracks: [...systemOf].flatMap(([{ tracks }, system]) => (tracks?.[i] ? [{ ...tracks[i], system }] : [])),
    cutting: { resegmenter, mweralign, latencyUnit },
  }));
  const withAudio = recordings.filter(({ source, tracks }) => source !== undefined || tracks.length > 0);
  if (withAudio.length === 0) return undefined;
  checkTimed(longForm);
  return withAudio;
}
