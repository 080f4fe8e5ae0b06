// How runs and workers find each other. A run posts an offer for each model, which has a queue of its own; a worker
// reads the offer before it takes anything from that queue, so one that must refuse never holds a batch up.
import type { Outcome, Sample } from "@openstbench/core";
import type { RunnerJob } from "@openstbench/engine";
import type { Redis } from "ioredis";
import manifest from "../package.json" with { type: "json" };

export const VERSION: string = manifest.version;
export const PREFIX = "openstbench";
/** How often a notice is posted again. A restarted server has forgotten them all. */
export const BEAT_MS = 1000;
const NOTICE_LIFE_MS = 15 * BEAT_MS;

export type Offer = RunnerJob & { readonly queue: string; readonly version: string; readonly postedAt: number };

/** `refusals` are reasons, by the name of the offer's queue. */
export type Presence = { readonly name: string; readonly refusals: Readonly<Record<string, string>> };

/** `digests` are by path: the SHA-256 of each audio file, or `null` for one that the run cannot read. */
export type Batch = { readonly samples: readonly Sample[]; readonly digests: Readonly<Record<string, string | null>> };

export type Outcomes = Outcome<unknown>[];

/** Notices that lapse unless their owner keeps posting them. */
export class Board<Notice> {
  readonly #redis: Redis;
  readonly #key: string;

  constructor(redis: Redis, name: string) {
    this.#redis = redis;
    this.#key = `${PREFIX}:${name}`;
  }

  async post(id: string, notice: Notice): Promise<void> {
    const json = JSON.stringify(notice);
    await this.#redis.multi().set(`${this.#key}:${id}`, json, "PX", NOTICE_LIFE_MS).sadd(this.#key, id).exec();
  }

  async withdraw(id: string): Promise<void> {
    await this.#redis.multi().del(`${this.#key}:${id}`).srem(this.#key, id).exec();
  }

  /** Each notice that has lapsed is reported once. */
  async read(): Promise<{ live: Notice[]; lapsed: string[] }> {
    const ids = await this.#redis.smembers(this.#key);
    const texts = ids.length === 0 ? [] : await this.#redis.mget(ids.map((id) => `${this.#key}:${id}`));
    const lapsed = ids.filter((_, index) => texts[index] === null);
    if (lapsed.length > 0) await this.#redis.srem(this.#key, lapsed);
    return { live: texts.flatMap((text) => (text === null ? [] : [JSON.parse(text) as Notice])), lapsed };
  }
}

export const offersOn = (redis: Redis) => new Board<Offer>(redis, "offers");
export const workersOn = (redis: Redis) => new Board<Presence>(redis, "workers");

/** What the work is called in messages. */
export const labelOf = ({ signature }: RunnerJob): string => signature.split("|")[0]!;
