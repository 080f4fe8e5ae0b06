// Transcribes recordings of any length, with word times, the cache and one load of the model.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transcription } from "@openstbench/asr";
import { resample } from "@openstbench/audio";
import { cutExcerpts, type Levels, MODEL_SAMPLE_RATE, type PlayedAudio } from "@openstbench/audio/internal";
import { type AudioInput, ModelError, type Sample, type Skip, type Warning } from "@openstbench/core";
import { groupedBy, optionWord, type TimeSpan } from "@openstbench/core/internal";
import { prepareSamples } from "@openstbench/engine/internal";
import { resolveWithBuiltIns } from "../built-in-module.ts";
import { describeRecogniser } from "../catalogue/describe.ts";
import { type MetricSettings, recogniserFor } from "../catalogue/settings.ts";
import { storeClip } from "./clip-store.ts";
import type { Recognition } from "./context.ts";
import { piecesOf, soundingParts } from "./pieces.ts";
import { type HeardWord, wordsDuring, wordsOfPiece } from "./words.ts";

/** A recording that is ready for the recogniser. */
export type ToTranscribe = {
  readonly played: PlayedAudio;
  readonly language: string | undefined;
  readonly isWhole: boolean;
  readonly soundingMs: readonly TimeSpan[];
  readonly pieces: readonly (readonly TimeSpan[])[];
};

export type LongTranscript = {
  /** Without word times, each piece is one word. */
  readonly words: HeardWord[];
  readonly signature: string | undefined;
  readonly warnings: Warning[];
  /** Why some pieces have no transcript. */
  readonly failures: Skip[];
};

/** As 16 kHz WAV, this stays under the 25 MB that OpenAI's endpoint takes. */
const WHOLE_TO_AN_ENDPOINT_MS = 600_000;

type Asked = { readonly language: string | undefined; readonly wholeUpToMs?: number };

/** A recording of up to `wholeUpToMs` is transcribed as it is. */
export function toTranscribe(
  played: PlayedAudio,
  levels: Levels,
  asked: Asked,
  { settings }: Recognition,
): ToTranscribe {
  const { language, wholeUpToMs = 0 } = asked;
  const isEndpoint = /^https?:/i.test(recogniserFor(language, settings) ?? "");
  const lengthMs = levels.powers.length;
  const isWhole = lengthMs <= (isEndpoint ? WHOLE_TO_AN_ENDPOINT_MS : wholeUpToMs);
  const soundingMs = soundingParts(levels);
  return { played, language, isWhole, soundingMs, pieces: isWhole ? [[[0, lengthMs]]] : piecesOf(levels, soundingMs) };
}

async function clipsOf({ played, isWhole, pieces }: ToTranscribe, folder: string, signal?: AbortSignal) {
  if (isWhole && played.cues === undefined) return [played.audio];
  const clips: AudioInput[] = [];
  await cutExcerpts(
    played,
    pieces,
    async (piece, index) => {
      clips[index] = await storeClip(folder, resample(piece, MODEL_SAMPLE_RATE, "ffmpeg"));
    },
    signal,
  );
  return clips;
}

/** Throws if the recogniser is known not to work for this language. Nothing is downloaded. */
export async function checkRecogniser(
  targetLang: string | undefined,
  settings: MetricSettings,
  wordTimes = true,
): Promise<void> {
  const { options } = describeRecogniser({ ...settings, wordTimes });
  await transcription({ ...options, targetLang }).check?.();
}

async function recognise(samples: readonly Sample[], wordTimes: boolean, recognition: Recognition) {
  const { settings, cache, runner, signal, onProgress } = recognition;
  const recipe = describeRecogniser({ ...settings, wordTimes: wordTimes || undefined });
  const running = { cache, runner, signal, onProgress, resolveModule: resolveWithBuiltIns };
  const { failure, ...prepared } = await prepareSamples(recipe, { name: "pieces", samples }, running);
  if (failure === undefined) return prepared;
  const remedy = `Choose another recogniser with ${optionWord("models", ["asr", "MODEL"])}. What was transcribed so far is in the cache.`;
  throw new ModelError({ problem: `the speech could not be transcribed: ${failure}`, remedy });
}

type Recognised = Awaited<ReturnType<typeof recognise>>;

function transcriptOf({ pieces }: ToTranscribe, heard: readonly Sample[], { signature, warnings }: Recognised) {
  const words: HeardWord[] = [];
  for (const [i, sample] of heard.entries()) words.push(...wordsOfPiece(sample, pieces[i]!, words.at(-1)));
  const ids = new Set(heard.map(({ id }) => id));
  // A piece with no speech is nothing to remark on in a recording that has some.
  const concerning = warnings.filter(
    ({ code, samples }) =>
      (samples?.some((id) => ids.has(id)) ?? true) &&
      !(words.length > 0 && /^(silent-audio|empty-transcript)$/.test(code)),
  );
  const failures = heard.flatMap(({ absent }) => absent?.asrText ?? []);
  return { words, signature, failures, warnings: concerning.map(({ code, message }) => ({ code, message })) };
}

/** Words that lie wholly in silence were made up. */
export const withoutPhantoms = (words: readonly HeardWord[], { soundingMs }: ToTranscribe): HeardWord[] =>
  wordsDuring(words, soundingMs);

/** A transcript for each recording, in order. */
export async function transcribeAll(all: readonly ToTranscribe[], wordTimes: boolean, recognition: Recognition) {
  const transcripts = new Map<ToTranscribe, LongTranscript>();
  const folder = await mkdtemp(join(tmpdir(), "openstbench-pieces-"));
  try {
    for (const [targetLang, recordings] of groupedBy(all, ({ language }) => language)) {
      const clips: AudioInput[] = [];
      for (const recording of recordings) clips.push(...(await clipsOf(recording, folder, recognition.signal)));
      const samples = clips.map((targetAudio, index) => ({ id: String(index), targetAudio, targetLang }));
      const recognised =
        samples.length > 0 ? await recognise(samples, wordTimes, recognition) : { samples, warnings: [] };
      let next = 0;
      for (const recording of recordings) {
        const heard = recognised.samples.slice(next, next + recording.pieces.length);
        transcripts.set(recording, transcriptOf(recording, heard, recognised));
        next += heard.length;
      }
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  return all.map((recording) => transcripts.get(recording)!);
}
