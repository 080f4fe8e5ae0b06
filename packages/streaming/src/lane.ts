import { setTimeout } from "node:timers/promises";
import { decodeAudio } from "@openstbench/audio";
import { type AudioInput, type Skip, skipForError, type Warning } from "@openstbench/core";
import { sampleFailure, skipOf } from "./failure.ts";
import { durationMsOf } from "./outputs.ts";
import type { Job, Recording } from "./record.ts";
import { isSystemStopped, Retrying } from "./retrying.ts";
import { type Settings, withPreferred } from "./settings.ts";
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

type LaneOptions = {
  readonly settings: Settings;
  readonly timeLimitMs?: number;
  readonly signal?: AbortSignal;
  /** For a system that `retries`. Default: one that all lanes of that system share. */
  readonly retrying?: Retrying;
};

const sharedRetrying = new WeakMap<StreamingSystem, Retrying>();

function retryingOf(system: StreamingSystem): Retrying {
  if (!sharedRetrying.has(system)) sharedRetrying.set(system, new Retrying());
  return sharedRetrying.get(system)!;
}

export const usualLimitMs = (sourceMs: number): number => BASE_LIMIT_MS + SLACK * sourceMs;

function notRestartedAfter(limitMs: number): Error {
  const problem = `the system had not started again after ${Math.round(limitMs / 1000)} s`;
  return sampleFailure("time-limit", problem, "If it is only slow, raise the time limit.");
}

/** Runs samples one after another over one connection, which it replaces when a failure may have broken it. */
export class Lane {
  readonly #system: StreamingSystem;
  readonly #options: LaneOptions;
  readonly #retrying: Retrying | undefined;
  #connection: Connection | undefined;
  #waitedInVain = false;
  #firstStartMs = 0;

  constructor(system: StreamingSystem, options: LaneOptions) {
    this.#system = system;
    this.#options = options;
    this.#retrying = system.retries ? (options.retrying ?? retryingOf(system)) : undefined;
  }

  /** A system that cannot start at all is an error, not a failed sample. No limit holds yet: it may be downloading a model. */
  async start(): Promise<void> {
    const startedAt = performance.now();
    this.#connection = await this.#system.connect(this.#options.signal);
    this.#firstStartMs = performance.now() - startedAt;
  }

  /** A failed sample is a `Skip`. Throws when cancelled, and when the system is given up (`isSystemStopped`). */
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
    const connection = this.#connection;
    const settings = { ...withPreferred(own, this.#system.preferredSegmentMs), ...connection.requires };
    const source = await decodeAudio(audio, { sampleRate: settings.sampleRate }).catch(skipForError);
    if ("skipped" in source) return source;

    const attempt = () => this.#attempt(connection, { id, source, settings });
    try {
      return { ...(await (this.#retrying?.run(attempt, signal) ?? attempt())), warnings: source.warnings };
    } catch (error) {
      signal?.throwIfAborted();
      if (this.#retrying && isSystemStopped(error)) throw error;
      const failure = skipOf(error);
      if (!HARMLESS_FAILURES.includes(failure.skipped)) await this.close();
      return failure;
    }
  }

  async close(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }

  /** Each has its own time limit and clock, and keeps nothing of the one before. */
  async #attempt(connection: Connection, job: Job): Promise<Recording> {
    const limit = new TimeLimit(this.#limitMs(durationMsOf(job.source)), this.#options.signal);
    try {
      return await connection.record(job, limit);
    } catch (error) {
      throw limit.signal.aborted ? limit.signal.reason : error;
    } finally {
      limit.end();
    }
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
