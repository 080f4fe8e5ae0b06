import type { Speech } from "@openstbench/audio/internal";
import { type AudioLike, OptionError, type Progress, type Warning } from "@openstbench/core";
import { hear } from "../hearing.ts";
import { Clip } from "./clip.ts";
import { CLIPS_AT_ONCE, FRAME_RATE, WINDOW_FRAMES } from "./constants.ts";
import { decodeWithFallback, detectLanguage, type Model, type WindowToDecode } from "./decoding.ts";
import { checkedLanguage } from "./language.ts";
import type { Features } from "./network.ts";
import { type ClipSpectrogram, spectrogramOf } from "./spectrogram.ts";
import type { TokenIds } from "./tokens.ts";
import type { TranscribeOptions, Transcript } from "./types.ts";

const TEMPERATURES = [0, 0.2, 0.4, 0.6, 0.8, 1];
/** No clip is taken on while this much is in hand: two hours, or 230 MB of spectrogram. */
const MOST_FRAMES_HELD = 2 * 3600 * FRAME_RATE;

function settingsOf(options: TranscribeOptions, ids: TokenIds) {
  const { task = "transcribe", wordTimestamps = false, temperatures = TEMPERATURES, seed = 0 } = options;
  if (task !== "transcribe" && task !== "translate") {
    throw new OptionError({ problem: `Whisper has no task "${task}".`, remedy: "Choose transcribe or translate." });
  }
  if (temperatures.length === 0 || !temperatures.every((value) => Number.isFinite(value) && value >= 0)) {
    const problem = `[${temperatures.join(", ")}] is no list of temperatures.`;
    throw new OptionError({ problem, remedy: "Give one or more numbers, none below 0." });
  }
  const language = checkedLanguage(options.language, ids.languages) ?? (ids.multilingual ? undefined : "en");
  return { language, task, wordTimestamps, temperatures, seed };
}

/** Detection hears the silence after a short clip where decoding sees zeros. Only a long clip's window serves both. */
export async function listenForLanguage(model: Model, spectrogram: ClipSpectrogram) {
  const features = await model.network.encode(spectrogram.window(0, WINDOW_FRAMES));
  const firstWindow = spectrogram.frames >= WINDOW_FRAMES ? features : undefined;
  return { ...(await detectLanguage(model, features)), firstWindow };
}

type Settings = ReturnType<typeof settingsOf>;
type Active = { readonly clip: Clip; readonly warnings: readonly Warning[]; firstWindow?: Features };

async function startClip(model: Model, { samples, warnings }: Speech, settings: Settings): Promise<Active> {
  const spectrogram = await spectrogramOf(samples, model.network.melBands);
  const clipIn = (language: string) => new Clip(model, spectrogram, { ...settings, language });
  if (settings.language !== undefined) return { clip: clipIn(settings.language), warnings };
  const { language, firstWindow } = await listenForLanguage(model, spectrogram);
  return { clip: clipIn(language), warnings, firstWindow };
}

/** Counts parts of clips too, so that many long ones do not all arrive at the end. Only `finish` reports the whole. */
function progressOf(total: number, onProgress: Progress | undefined) {
  const shares = new Float64Array(total);
  let sum = 0;
  const report = (done: number) => onProgress?.({ task: "asr", done, total, unit: "samples" });
  return {
    reach(index: number, share: number) {
      sum += share - shares[index]!;
      shares[index] = share;
      report(Math.min(Math.floor(sum), total - 1));
    },
    finish: () => report(total),
  };
}

/** openai-whisper's `transcribe` for many clips. A clip that cannot be read gives what `onBadClip` makes of its error. */
export async function transcribeClips<Failure>(
  model: Model,
  audio: readonly AudioLike[],
  options: TranscribeOptions,
  onBadClip: (error: unknown) => Failure,
): Promise<(Transcript | Failure)[]> {
  const { signal } = options;
  const settings = settingsOf(options, model.tokenizer.ids);
  const progress = progressOf(audio.length, options.onProgress);
  const results = new Array<Transcript | Failure>(audio.length);
  const active = new Map<number, Active>();

  function settle(index: number, result: Transcript | Failure): void {
    results[index] = result;
    active.delete(index);
    progress.reach(index, 1);
  }

  async function admit(index: number): Promise<void> {
    let speech: Speech | undefined;
    try {
      speech = await hear(audio[index]!);
    } catch (error) {
      return settle(index, onBadClip(error));
    }
    if (speech !== undefined) active.set(index, await startClip(model, speech, settings));
    else settle(index, { text: "", language: settings.language ?? null, segments: [], silent: true, warnings: [] });
  }

  /** Takes every active clip one window further. */
  async function advance(): Promise<void> {
    const windows: WindowToDecode[] = [];
    for (const [index, entry] of active) {
      signal?.throwIfAborted();
      windows.push(await entry.clip.nextWindow(entry.firstWindow));
      entry.firstWindow = undefined;
      progress.reach(index, entry.clip.shareEncoded); // Encoding is most of the work.
    }
    const decoded = await decodeWithFallback(model, windows, settings.temperatures, signal);
    for (const [place, { clip }] of [...active.values()].entries()) {
      await clip.accept(decoded[place]!, windows[place]!.features);
    }
  }

  const framesHeld = () => [...active.values()].reduce((sum, { clip }) => sum + clip.frames, 0);
  for (let next = 0; next < audio.length || active.size > 0; ) {
    signal?.throwIfAborted();
    if (next < audio.length && active.size < CLIPS_AT_ONCE && framesHeld() < MOST_FRAMES_HELD) await admit(next++);
    else await advance();
    for (const [index, { clip, warnings }] of active) {
      if (clip.isFinished) settle(index, { ...clip.transcript(), warnings });
    }
  }
  progress.finish();
  return results;
}
