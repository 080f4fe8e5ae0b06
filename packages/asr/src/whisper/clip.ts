import { roundHalfEven, trimWhitespace } from "@openstbench/core/internal";
import { alignWords } from "./alignment.ts";
import { FRAME_RATE, WINDOW_FRAMES } from "./constants.ts";
import { type Decoded, isSilence, type Model, type WindowToDecode } from "./decoding.ts";
import type { Features } from "./network.ts";
import { type Cut, cutIntoSegments, type Segment, type Window } from "./segments.ts";
import type { ClipSpectrogram } from "./spectrogram.ts";
import type { WhisperTask } from "./tokens.ts";
import type { Transcript, TranscriptSegment } from "./types.ts";
import { addWords } from "./word-times.ts";

/** A window that was sampled above this is too unreliable to prompt the next. */
const HOTTEST_PROMPT = 0.5;

export type ClipSettings = {
  readonly language: string;
  readonly task: WhisperTask;
  readonly wordTimestamps: boolean;
  readonly seed: number;
};

const timesOf = ({ start, end }: { start: number; end: number }) => ({
  startMs: Math.round(start * 1000),
  endMs: Math.round(end * 1000),
});

/** One clip on its way through Whisper, window by window. */
export class Clip {
  readonly #model: Model;
  readonly #spectrogram: ClipSpectrogram;
  readonly #settings: ClipSettings;
  readonly #startSequence: readonly number[];
  readonly #segments: TranscriptSegment[] = [];
  #history: number[] = [];
  #seek = 0;
  #lastSpeechSeconds = 0;
  #heardSpeech = false;

  constructor(model: Model, spectrogram: ClipSpectrogram, settings: ClipSettings) {
    this.#model = model;
    this.#spectrogram = spectrogram;
    this.#settings = settings;
    this.#startSequence = model.tokenizer.ids.startSequence(settings.language, settings.task);
  }

  get isFinished(): boolean {
    return this.#seek >= this.frames;
  }

  get frames(): number {
    return this.#spectrogram.frames;
  }

  /** How much of the clip lies before the end of the current window. */
  get shareEncoded(): number {
    return Math.min(1, (this.#seek + WINDOW_FRAMES) / this.frames);
  }

  get #window(): Window {
    return { seek: this.#seek, frames: Math.min(WINDOW_FRAMES, this.frames - this.#seek) };
  }

  /** `known` is this window's encoding, where language detection has made it already. */
  async nextWindow(known?: Features): Promise<WindowToDecode> {
    const { network, tokenizer } = this.#model;
    const { seek, frames } = this.#window;
    const recent = this.#history.slice(1 - network.textPositions / 2);
    return {
      features: known ?? (await network.encode(this.#spectrogram.window(seek, frames))),
      prompt:
        recent.length === 0 ? this.#startSequence : [tokenizer.ids.startOfPrevious, ...recent, ...this.#startSequence],
      seed: (Math.imul(this.#settings.seed, 0x9e3779b1) + seek) | 0,
    };
  }

  /** Takes in the current window's tokens and moves on to the next window. */
  async accept(decoded: Decoded, features: Features): Promise<void> {
    const window = this.#window;
    if (isSilence(decoded)) {
      this.#seek += window.frames;
      return;
    }
    this.#heardSpeech = true;
    const cut = cutIntoSegments(decoded.tokens, window, this.#model.tokenizer.ids.firstTimestamp);
    this.#seek = this.#settings.wordTimestamps ? await this.#timeWords(cut, features) : cut.nextSeek;
    for (const segment of cut.segments) this.#keep(segment, decoded);
    if (decoded.temperature > HOTTEST_PROMPT) this.#history = [];
  }

  transcript(): Omit<Transcript, "warnings"> {
    const text = trimWhitespace(this.#model.tokenizer.decode(this.#segments.flatMap(({ tokens }) => tokens)));
    return { text, language: this.#settings.language, segments: this.#segments, silent: !this.#heardSpeech };
  }

  #textTokens({ tokens }: Segment): number[] {
    return tokens.filter((token) => token < this.#model.tokenizer.ids.end);
  }

  /** Adds words to the segments. Gives the start of the next window, which is then the last word's end. */
  async #timeWords({ segments, nextSeek, endsClosed }: Cut, features: Features): Promise<number> {
    const { seek, frames } = this.#window;
    const window = { features, frames, startSequence: this.#startSequence, language: this.#settings.language };
    const text = segments.flatMap((segment) => this.#textTokens(segment));
    const offset = seek / FRAME_RATE;
    const times = { offset, lastSpeech: this.#lastSpeechSeconds, endToken: this.#model.tokenizer.ids.end };
    addWords(segments, await alignWords(this.#model, window, text), times);

    const end = segments.flatMap(({ words = [] }) => words).at(-1)?.end ?? segments.at(-1)!.end;
    this.#lastSpeechSeconds = end;
    const afterLastWord = roundHalfEven(end * FRAME_RATE);
    return !endsClosed && afterLastWord > seek ? afterLastWord : nextSeek;
  }

  #keep(segment: Segment, { tokens: _, ...evidence }: Decoded): void {
    const text = this.#model.tokenizer.decode(this.#textTokens(segment));
    if (segment.start === segment.end || trimWhitespace(text) === "") return;
    const words = segment.words?.map((word) => ({ word: word.word, ...timesOf(word), probability: word.probability }));
    this.#segments.push({ ...timesOf(segment), text, tokens: segment.tokens, ...evidence, ...(words && { words }) });
    this.#history.push(...segment.tokens);
  }
}
