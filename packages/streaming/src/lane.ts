import { setTimeout } from "node:timers/promises";
import { decodeAudio } from "@openstbench/audio";
import { type AudioInput, type Skip, skipForError, type Warning } from "@openstbench/core";
import { sampleFailure, skipOf } from "./failure.ts";
import { durationMsOf } from "./outputs.ts";
import type { Recording } from "./record.ts";
import type { Settings } from "./settings.ts";
import type { Connection, StreamingSystem } from "./system.ts";
import { TimeLimit } from "./time-limit.ts";

/** How long a server that has dropped out is given to come back. */
const COMEBACK_MS = 10_000;
const RETRY_MS = 250;
/** Unless the user sets a limit, work may take this long, and `SLACK` times its expected length on top. */
const BASE_LIMIT_MS = 60_000;
const SLACK = 5;
/** The system still answers after these failures, so it need not be started again. */
const HARMLESS_FAILURES = ["agent-error", "bad-output"];

type LaneOptions = { readonly settings: Settings; readonly timeLimitMs?: number; readonly signal?: AbortSignal };

export const usualLimitMs = (sourceMs: number): number => BASE_LIMIT_MS + SLACK * sourceMs;

function notRestartedAfter(limitMs: number): Error {
  const problem = `the system had not started again after ${Math.round(limitMs / 1000)} s`;
  return sampleFailure("time-limit", problem, "If it is only slow, raise the time limit.");
}

/** Runs samples one after another over one connection, which it replaces when a failure may have broken it. */
export class Lane {
  readonly #system: StreamingSystem;
  readonly #options: LaneOptions;
  #connection: Connection | undefined;
  #waitedInVain = false;
  #firstStartMs = 0;

  constructor(system: StreamingSystem, options: LaneOptions) {
    this.#system = system;
    this.#options = options;
  }

  /** A system that cannot start at all is an error, not a failed sample. No limit holds yet: it may be downloading a model. */
  async start(): Promise<void> {
    const startedAt = performance.now();
    this.#connection = await this.#system.connect(this.#options.signal);
    this.#firstStartMs = performance.now() - startedAt;
  }

  async run(
    id: string,
    audio: AudioInput,
    own: Settings,
  ): Promise<(Recording & { warnings?: readonly Warning[] }) | Skip> {
    const { signal } = this.#options;
    try {
      this.#connection ??= await this.#reconnect();
    } catch (error) {
      signal?.throwIfAborted();
      return skipOf(error);
    }
    const settings = { ...own, ...this.#connection.requires };
    const source = await decodeAudio(audio, { sampleRate: settings.sampleRate }).catch(skipForError);
    if ("skipped" in source) return source;

    const limit = new TimeLimit(this.#limitMs(durationMsOf(source)), signal);
    try {
      return { ...(await this.#connection.record({ id, source, settings }, limit)), warnings: source.warnings };
    } catch (error) {
      signal?.throwIfAborted();
      const failure = skipOf(limit.signal.aborted ? limit.signal.reason : error);
      if (!HARMLESS_FAILURES.includes(failure.skipped)) await this.close();
      return failure;
    } finally {
      limit.end();
    }
  }

  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }

  #limitMs(sourceMs: number): number {
    const { timeLimitMs = usualLimitMs(sourceMs), settings } = this.#options;
    return timeLimitMs + (settings.clock === "real" ? sourceMs : 0);
  }

  async #startAgain(): Promise<Connection> {
    const { signal, timeLimitMs = BASE_LIMIT_MS } = this.#options;
    const limit = new TimeLimit(timeLimitMs + SLACK * this.#firstStartMs, signal, notRestartedAfter);
    try {
      return await this.#system.connect(limit.signal);
    } finally {
      // Not `end`, which fires the signal: a connection may keep the one that it was given.
      limit.stopTimer();
    }
  }

  /** Waits once for a server to come back; while it stays away, each later sample asks once and moves on. */
  async #reconnect(): Promise<Connection> {
    const { signal } = this.#options;
    const giveUpAt = performance.now() + (this.#waitedInVain ? 0 : COMEBACK_MS);
    for (;;) {
      try {
        const connection = await this.#startAgain();
        this.#waitedInVain = false;
        return connection;
      } catch (error) {
        this.#waitedInVain = performance.now() >= giveUpAt;
        if (this.#waitedInVain || skipOf(error).skipped !== "connection-lost") throw error;
        await setTimeout(RETRY_MS, undefined, { signal });
      }
    }
  }
}
