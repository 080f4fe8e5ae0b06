import type { Waveform } from "@openstbench/core";

/** Google's own example waits 4 s. */
const SHORTEST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 20_000;
/** A service that has taken some time once may take this much longer the next time. */
const MARGIN = 1.5;
/** As powers: -60 dBFS, and 35 dB below the loudest piece. These are the levels by which scoring tells silence. */
const AUDIBLE = 1e-6;
const SHARE_OF_LOUDEST = 10 ** -3.5;

/** Tells how long to listen to a service that never says that it is done. Times count from the start of the source. */
export class Patience {
  #lastOutputMs = 0;
  #longestPauseMs = 0;
  #loudest = 0;
  #hasText = false;
  #hasSound = false;

  noteText(text: string, atMs: number): void {
    if (text.trim() === "") return;
    this.#hasText = true;
    this.#noteOutput(atMs);
  }

  /** Silence may keep coming for ever, so it is no reason to wait on. */
  noteSpeech({ samples }: Waveform, atMs: number): void {
    const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / Math.max(1, samples.length);
    this.#loudest = Math.max(this.#loudest, power);
    if (power < Math.max(AUDIBLE, SHARE_OF_LOUDEST * this.#loudest)) return;
    this.#hasSound = true;
    this.#noteOutput(atMs);
  }

  /** When to stop, unless more comes. Text and speech come in any order, so either alone means that the other is due. */
  endsAtMs(sourceEndMs: number): number {
    const expectedMs = this.#hasText && this.#hasSound ? MARGIN * this.#longestPauseMs : LONGEST_WAIT_MS;
    const waitMs = Math.min(Math.max(expectedMs, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
    return Math.max(sourceEndMs, this.#lastOutputMs) + waitMs;
  }

  #noteOutput(atMs: number): void {
    this.#longestPauseMs = Math.max(this.#longestPauseMs, atMs - this.#lastOutputMs);
    this.#lastOutputMs = atMs;
  }
}
