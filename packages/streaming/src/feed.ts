import { setImmediate, setTimeout } from "node:timers/promises";
import type { Waveform } from "@openstbench/core";
import type { AudioChunk } from "./agent.ts";
import type { Settings } from "./settings.ts";
import type { TimeLimit } from "./time-limit.ts";

/** Long waits are cut up so that a cancelled sample is noticed. */
const LONGEST_SLEEP_MS = 100;

/**
 * Hands over one sample's audio, each chunk once it has been spoken. Every due time is counted from the start, never
 * from the chunk before, so lateness cannot add up; and the time is read, not ticked, so a blocked thread loses none.
 */
export class SourceFeed implements AsyncIterable<AudioChunk> {
  readonly #source: Waveform;
  readonly chunkLength: number;
  readonly #virtual: boolean;
  readonly #limit: TimeLimit;
  #position = 0;
  #startedAt: number | undefined;
  #skippedMs = 0;
  #waitedMs = 0;
  #waiting = false;
  #idledSinceChunk = false;

  constructor(source: Waveform, { segmentMs, clock }: Pick<Settings, "segmentMs" | "clock">, limit: TimeLimit) {
    this.#source = source;
    // The margin keeps a length such as 2.007 s × 1000, which is a hair over 2007 ms, from gaining a sample.
    this.chunkLength = Math.max(1, Math.ceil((segmentMs * source.sampleRate) / 1000 - 1e-6));
    this.#virtual = clock === "virtual";
    this.#limit = limit;
  }

  get durationMs(): number {
    return this.#toMs(this.#source.samples.length);
  }

  /** By the same arithmetic as `durationMs`, which it must equal exactly at the end. */
  get handedOverMs(): number {
    return this.#toMs(this.#position);
  }

  get exhausted(): boolean {
    return this.#position === this.#source.samples.length;
  }

  /** The time since the source began. */
  get elapsedMs(): number {
    return this.#startedAt === undefined ? 0 : performance.now() - this.#startedAt + this.#skippedMs;
  }

  /** The part of `elapsedMs` that was not spent waiting here. */
  get busyMs(): number {
    return Math.max(0, this.elapsedMs - this.#waitedMs);
  }

  /** Whether the system is waiting for audio at this moment. */
  get waiting(): boolean {
    return this.#waiting;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<AudioChunk> {
    while (!this.exhausted) {
      await this.#waitUntil(this.#dueMs);
      yield this.#take();
    }
  }

  /** For a loop that polls. On the virtual clock a chunk is due once the system has fallen idle, and no sooner. */
  takeIfDue(): AudioChunk | undefined {
    this.#startedAt ??= performance.now();
    const due = this.#virtual ? this.#idledSinceChunk : this.elapsedMs >= this.#dueMs;
    return due && !this.exhausted ? this.#take() : undefined;
  }

  /** Waits for `pollMs`, or until the next chunk is due. */
  async idle(pollMs: number): Promise<void> {
    const nextPollMs = this.elapsedMs + pollMs;
    if (this.exhausted) await this.#waitUntil(nextPollMs);
    else await this.#waitUntil(this.#virtual ? this.#dueMs : Math.min(this.#dueMs, nextPollMs));
    this.#idledSinceChunk = true;
  }

  get #nextPosition(): number {
    return Math.min(this.#position + this.chunkLength, this.#source.samples.length);
  }

  get #dueMs(): number {
    return this.#toMs(this.#nextPosition);
  }

  #toMs(sampleCount: number): number {
    return (sampleCount * 1000) / this.#source.sampleRate;
  }

  #take(): AudioChunk {
    const samples = this.#source.samples.slice(this.#position, this.#nextPosition);
    this.#position = this.#nextPosition;
    this.#idledSinceChunk = false;
    return { samples, sampleRate: this.#source.sampleRate, finished: this.exhausted };
  }

  async #waitUntil(timeMs: number): Promise<void> {
    this.#startedAt ??= performance.now();
    const fromMs = this.elapsedMs;
    this.#waiting = true;
    // Even when behind, give the event loop a turn: replies and Ctrl-C arrive through it.
    await setImmediate();
    // Past the end of the source there is only the system to wait for, and that cannot be skipped.
    if (this.#virtual && !this.exhausted) this.#skippedMs += Math.max(0, timeMs - this.elapsedMs);
    // A timer counts whole milliseconds, and may fire a fraction of one early.
    while (this.elapsedMs < timeMs && !this.#limit.signal.aborted) {
      await setTimeout(Math.min(Math.ceil(timeMs - this.elapsedMs), LONGEST_SLEEP_MS));
    }
    this.#waiting = false;
    this.#waitedMs += this.elapsedMs - fromMs;
    this.#limit.check();
  }
}
