// Cuts the audio of whole recordings, the source's and the systems' tracks, into the clips of their sentences.
import { cutExcerpts, levelsOf, PAUSES, soundsIn } from "@openstbench/audio/internal";
import {
  formatSignature,
  type Sample,
  type SampleField,
  type Skip,
  type System,
  skipForError,
} from "@openstbench/core";
import { SIGNATURE_JOINT, shiftedBy, type TimeSpan, unionOf } from "@openstbench/core/internal";
import { loadWordCutter, type UncutRecording } from "@openstbench/dataset/internal";
import { storeClip } from "./clip-store.ts";
import type { Listening } from "./context.ts";
import { doubtsAboutTranscript } from "./doubts.ts";
import { fieldMaker, spokenSentences } from "./sentences.ts";
import { type SurveyedSource, type SurveyedTrack, surveySource, surveyTrack } from "./survey.ts";
import { type LongTranscript, transcribeAll, withoutPhantoms } from "./transcripts.ts";
import { amongPauses, countBefore, type HeardWord, textOfWords } from "./words.ts";

/** Raised when the pieces, the placing of words or the clips' edges move a number. */
const TRACK_SIGNATURE = formatSignature("track", {}, 1);

const NOT_SPOKEN: Skip = { skipped: "no-output", reason: "the track has no words for this sentence" };
const PAST_THE_SOURCE: Skip = {
  skipped: "source-empty-audio",
  reason: "the source recording has nothing at this sentence's time",
};

/** A system's samples for one recording, to be read and changed in place. A caller may have left some out. */
class Sentences {
  readonly #samples: Sample[];
  readonly #positions: number[];

  constructor(samples: Sample[], { sentences }: UncutRecording) {
    this.#samples = samples;
    this.#positions = sentences.map(({ id, position }) =>
      samples[position]?.id === id ? position : samples.findIndex((it) => it.id === id),
    );
  }

  get all(): Sample[] {
    return this.#positions.map((position) => this.#samples[position] ?? { id: "" });
  }

  /** A field that is set no longer has a reason for being absent. */
  set(sentence: number, fields: Partial<Sample>, absent: Sample["absent"] = {}): void {
    const sample = this.#samples[this.#positions[sentence]!];
    if (sample === undefined) return;
    const unset = Object.entries(sample.absent ?? {}).filter(([field]) => !(field in fields));
    this.#samples[this.#positions[sentence]!] = {
      ...sample,
      ...fields,
      absent: { ...Object.fromEntries(unset), ...absent },
    };
  }

  lack(sentence: number, fields: readonly SampleField[], why: Skip): void {
    this.set(
      sentence,
      Object.fromEntries(fields.map((field) => [field, undefined])),
      Object.fromEntries(fields.map((field) => [field, why])),
    );
  }
}

type Cut = { name: string; samples: Sample[]; origins: NonNullable<System["origins"]> };

type Job = {
  readonly recording: UncutRecording;
  readonly track: UncutRecording["tracks"][number];
  readonly system: Cut;
  readonly source: SurveyedSource | Skip | undefined;
  readonly surveyed: SurveyedTrack;
};

async function cutSource(
  recording: UncutRecording,
  source: SurveyedSource | Skip,
  systems: Cut[],
  listening: Listening,
) {
  const all = systems.map(({ samples }) => new Sentences(samples, recording));
  const lack = (sentence: number, why: Skip) => all.forEach((it) => void it.lack(sentence, ["sourceAudio"], why));
  if ("skipped" in source) return recording.sentences.forEach((_, sentence) => void lack(sentence, source));
  const spans = recording.sentences.map(({ offsetMs, durationMs }): TimeSpan[] => [[offsetMs, offsetMs + durationMs]]);
  await cutExcerpts(
    { audio: recording.source! },
    spans,
    async (clip, sentence) => {
      if (clip.samples.length === 0) return lack(sentence, PAST_THE_SOURCE);
      const sourceAudio = await storeClip(listening.clipFolder, clip);
      for (const sentences of all) sentences.set(sentence, { sourceAudio });
    },
    listening.signal,
  );
}

/** When the source speaks, where it came as a clip for each sentence. A bad clip is reported by the metrics that read it. */
async function speechOfClips(samples: readonly Sample[], { sentences }: UncutRecording) {
  if (!samples.some(({ sourceAudio }) => sourceAudio)) return undefined;
  const spans: TimeSpan[] = [];
  for (const [i, { sourceAudio: audio }] of samples.entries()) {
    const levels = audio === undefined ? undefined : await levelsOf({ audio }).catch(skipForError);
    if (levels && "powers" in levels) spans.push(...shiftedBy(soundsIn(levels, PAUSES), sentences[i]!.offsetMs));
  }
  return unionOf(spans);
}

const withPauses = (words: readonly HeardWord[]) =>
  words.map(({ text, startMs, endMs }, i) => ({
    text,
    startMs,
    pauseAfterMs: (words[i + 1]?.startMs ?? endMs) - endMs,
  }));

/** The system's own transcript, from a log, is cut as its speech is. It has no pauses to go by. */
async function cutOwnText({ recording, track, system }: Job, sentences: Sentences): Promise<void> {
  if (track.text === undefined || sentences.all.some(({ hypothesis }) => hypothesis !== undefined)) return;
  const pieces = [...new Intl.Segmenter("en", { granularity: "word" }).segment(track.text)];
  const starts = pieces.filter(({ isWordLike }) => isWordLike).map(({ index }) => index);
  const words = starts.map((start, i) => ({
    text: track.text!.slice(i === 0 ? 0 : start, starts[i + 1]),
    pauseAfterMs: 0,
  }));
  const { ends, signature } = (await loadWordCutter())(words, sentences.all, recording);
  for (const [i, end] of ends.entries())
    sentences.set(i, { hypothesis: textOfWords(words.slice(ends[i - 1] ?? 0, end)) });
  system.origins = { ...system.origins, hypothesis: signature };
}

async function cutTrack(job: Job, transcript: LongTranscript, listening: Listening): Promise<void> {
  const { recording, track, system, source, surveyed } = job;
  const sentences = new Sentences(system.samples, recording);
  const samples = sentences.all;
  const placed = amongPauses(withoutPhantoms(transcript.words, surveyed), surveyed.speechMs);
  const early = placed.slice(0, countBefore(placed, recording.sentences[0]!.offsetMs));
  const words = placed.slice(early.length);
  const { ends, signature, isDoubtful } = (await loadWordCutter())(withPauses(words), samples, recording);
  const spoken = spokenSentences(words, ends);
  const ofClips = async () => (listening.needsSpeaking ? speechOfClips(samples, recording) : undefined);
  const sourceMs = source && "speechMs" in source ? source.speechMs : await ofClips();
  const fieldsOf = fieldMaker(track, { outputMs: surveyed.speechMs, sourceMs });

  for (const [i, sentence] of spoken.entries()) if (!sentence) sentences.lack(i, ["targetAudio"], NOT_SPOKEN);
  const spans = spoken.map((sentence) => (sentence ? [sentence.clipMs] : []));
  await cutExcerpts(
    surveyed.played,
    spans,
    async (clip, i) => {
      const targetAudio = await storeClip(listening.clipFolder, clip);
      sentences.set(i, { ...fieldsOf(samples[i]!, spoken[i]!, recording.sentences[i]!), targetAudio });
    },
    listening.signal,
  );
  await cutOwnText(job, sentences);

  // With several languages there are several recognisers, and the scores of each then name them all.
  const parts = [
    ...(system.origins.trace?.split(SIGNATURE_JOINT) ?? []),
    transcript.signature,
    TRACK_SIGNATURE,
    signature,
  ];
  const origin = [...new Set(parts)].join(SIGNATURE_JOINT);
  system.origins = { asrText: origin, ...system.origins, trace: origin, targetAudio: origin, wordTimes: origin };
  for (const { code, message } of doubtsAboutTranscript(transcript, surveyed, { early, isDoubtful })) {
    listening.warn({ code, message: `${recording.name}: ${message}`, system: system.name });
  }
}

/** Reads all the audio once and says what is wrong with it, before the recogniser has run for hours. */
async function survey(systems: Cut[], recordings: readonly UncutRecording[], listening: Listening) {
  const jobs: Job[] = [];
  const sources = new Map<UncutRecording, SurveyedSource | Skip>();
  for (const [done, recording] of recordings.entries()) {
    listening.onProgress?.({ task: "reading recordings", done, total: recordings.length, unit: "samples" });
    const source = recording.source === undefined ? undefined : await surveySource(recording, listening);
    if (source) sources.set(recording, source);
    for (const track of recording.tracks) {
      const system = systems.find(({ name }) => name === track.system);
      if (system === undefined) continue;
      const sentences = new Sentences(system.samples, recording);
      const sourceMs = source && "lengthMs" in source ? source.lengthMs : undefined;
      const language = sentences.all.find(({ targetLang }) => targetLang)?.targetLang;
      const surveyed = await surveyTrack(track, { recording, sourceMs, language }, listening);
      if ("skipped" in surveyed) {
        listening.warn({
          code: "bad-track",
          message: `${surveyed.reason.replace(/\.$/, "")}. Its sentences count as missing.`,
          system: system.name,
        });
        for (const i of recording.sentences.keys()) sentences.lack(i, ["targetAudio", "trace"], surveyed);
      } else {
        for (const warning of surveyed.warnings) listening.warn({ ...warning, system: system.name });
        jobs.push({ recording, track, system, source, surveyed });
      }
    }
  }
  return { jobs, sources };
}

const copiesOf = (systems: readonly System[]): Cut[] =>
  systems.map((system) => ({ ...system, samples: [...system.samples], origins: { ...system.origins } }));

/** Gives the warnings of `cutRecordings` that need no recogniser, and writes nothing. */
export async function checkRecordings(
  systems: readonly System[],
  recordings: readonly UncutRecording[],
  listening: Listening,
) {
  await survey(copiesOf(systems), recordings, listening);
}

export async function cutRecordings(
  given: readonly System[],
  recordings: readonly UncutRecording[],
  listening: Listening,
): Promise<System[]> {
  const systems = copiesOf(given);
  const { jobs, sources } = await survey(systems, recordings, listening);
  for (const [recording, source] of sources) await cutSource(recording, source, systems, listening);
  const transcripts = await transcribeAll(
    jobs.map(({ surveyed }) => surveyed),
    true,
    listening,
  );
  for (const [i, job] of jobs.entries()) await cutTrack(job, transcripts[i]!, listening);
  return systems;
}
