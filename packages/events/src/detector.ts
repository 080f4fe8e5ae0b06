import { parse } from "node:path";
import {
  concerning,
  decodeAhead,
  MODEL_SAMPLE_RATE,
  readSpeech,
  type Speech,
  takeClip,
} from "@openstbench/audio/internal";
import { type AudioInput, type AudioLike, InputError, type WorkContext } from "@openstbench/core";
import type { ModelOptions } from "@openstbench/runtime";
import { digestOf, leasedModel } from "@openstbench/runtime/internal";
import { BEATS, type Beats, CHECKPOINT, RULES, SAMPLES_PER_FRAME } from "./beats.ts";
import { EVENT_CLASSES } from "./classes.ts";
import { SEDFrameScores } from "./frame-scores.ts";

/** Which BEATs checkpoint to run, and where. `signal` and `onProgress` hold for every call. */
export type EventDetectorOptions = ModelOptions & {
  /** OpenSTBench's name for `model`. */
  readonly modelPath?: string;
  /** Set it to false to use only what is on disk. */
  readonly download?: boolean;
};

/** Under OpenSTBench 1.3.0's keys. */
export type EventDetectorMetadata = {
  readonly name: string;
  readonly source: string;
  readonly checkpoint_path: string;
  readonly checkpoint_sha256: string;
  /** `null` unless the checkpoint is the published one. */
  readonly checkpoint_url: string | null;
  readonly sample_rate: number;
  readonly frame_seconds: number;
  readonly num_classes: number;
};

const idOf = (clip: AudioInput, index: number) => (typeof clip === "string" ? parse(clip).name : String(index));

/** Scores 447 classes of sound every 40 ms. The model loads on first use, and `close` releases it. */
export class BEATsStrongEventDetector {
  readonly #context: WorkContext;
  readonly #beats: ReturnType<typeof leasedModel<string[], Beats>>;

  constructor({ modelPath, download = true, signal, onProgress, ...settings }: EventDetectorOptions = {}) {
    this.#context = { signal, onProgress };
    this.#beats = leasedModel(BEATS, { ...settings, model: settings.model ?? modelPath, offline: !download });
  }

  /** A bad clip is an `InputError`. The id defaults to the file's name without its extension. */
  async predictFile(audio: AudioLike, sampleId?: string): Promise<SEDFrameScores> {
    const clip = await takeClip(audio);
    return this.#predict(clip, await readSpeech(clip, RULES), sampleId ?? idOf(clip, 0));
  }

  async predictFiles(audio: readonly AudioLike[], ids?: readonly string[]): Promise<Map<string, SEDFrameScores>> {
    const clips = await Promise.all(audio.map(takeClip));
    const sampleIds = ids ?? clips.map(idOf);
    const distinct = new Set(sampleIds).size;
    if (sampleIds.length !== clips.length || distinct !== clips.length) {
      const remedy = "Give each clip an id of its own. By default that is its file's name without the extension.";
      throw new InputError({ problem: `there are ${distinct} distinct ids for ${clips.length} clips`, remedy });
    }
    const scores = new Map<string, SEDFrameScores>();
    for (const speech of decodeAhead(clips, (clip) => readSpeech(clip, RULES))) {
      const id = sampleIds[scores.size]!;
      scores.set(id, await this.#predict(clips[scores.size]!, await speech, id));
      this.#context.onProgress?.({ task: "events", done: scores.size, total: clips.length, unit: "samples" });
    }
    return scores;
  }

  /** Downloads the checkpoint if need be, but does not load it. */
  async modelMetadata(): Promise<EventDetectorMetadata> {
    const path = (await this.#beats.locate(this.#context)).files[0]!;
    const digest = await digestOf(path, this.#context.signal);
    return {
      name: parse(path).name,
      source: "PretrainedSED",
      checkpoint_path: path,
      checkpoint_sha256: digest,
      checkpoint_url: digest === CHECKPOINT.sha256 ? CHECKPOINT.url : null,
      sample_rate: MODEL_SAMPLE_RATE,
      frame_seconds: SAMPLES_PER_FRAME / MODEL_SAMPLE_RATE,
      num_classes: EVENT_CLASSES.length,
    };
  }

  close(): Promise<void> {
    return this.#beats.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #predict(clip: AudioInput, { samples }: Speech, sampleId: string): Promise<SEDFrameScores> {
    const scores = await this.#beats.use(this.#context, (beats) =>
      concerning(clip, "target", beats.frameScores(samples, this.#context.signal)),
    );
    const frameBoundaries = Array.from(
      { length: scores.length + 1 },
      (_, frame) => Math.min(frame * SAMPLES_PER_FRAME, samples.length) / MODEL_SAMPLE_RATE,
    );
    return new SEDFrameScores({ sampleId, frameBoundaries, scores, eventClasses: EVENT_CLASSES });
  }
}
