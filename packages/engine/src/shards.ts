import { stat } from "node:fs/promises";
import { type AudioInput, OptionError, type Result } from "@openstbench/core";
import { ALL_FIELDS } from "@openstbench/core/internal";
import { createHash } from "@openstbench/core/internal/node";
import type { Entry } from "./entries.ts";

/** One of `count` parts of a run. `index` counts from 1. */
export type Shard = { readonly index: number; readonly count: number };

export function checkShard({ index, count }: Shard, inputs: number): void {
  if (!Number.isInteger(index) || !Number.isInteger(count) || index < 1 || index > count) {
    throw new OptionError({
      problem: `there is no shard ${index}/${count}`,
      remedy: "Count from 1, as in 1/16 to 16/16.",
    });
  }
  if (count > inputs) {
    throw new OptionError({
      problem: `${inputs} samples cannot fill ${count} shards`,
      remedy: `Use at most ${inputs}.`,
    });
  }
}

/** Consecutive rows, so that merging restores the order on which seeded intervals depend. */
export const rowsOfShard = <Row>(rows: readonly Row[], { index, count }: Shard): Row[] =>
  rows.slice(Math.floor((rows.length * (index - 1)) / count), Math.floor((rows.length * index) / count));

/** A clip counts by its size: paths differ by machine, and hashing would make every shard read all the audio. */
async function clipSize(clip: AudioInput | undefined): Promise<number | undefined> {
  if (typeof clip !== "string") return clip instanceof Uint8Array ? clip.length : clip?.samples.length;
  return (await stat(clip).catch(() => undefined))?.size;
}

/** The digest lets a merge notice shards of different inputs. */
export async function describeShard(shard: Shard, rows: readonly (readonly Entry[])[]): Promise<Result["shard"]> {
  const hash = createHash("sha256");
  // Systems share their source clips, so each size is looked up once.
  const sizes = new Map<AudioInput | undefined, number | undefined>();
  for (const { system, sample } of rows.flat()) {
    const content: unknown[] = [system, sample.id];
    for (const { name, kind } of ALL_FIELDS) {
      if (kind === "clip" && !sizes.has(sample[name])) sizes.set(sample[name], await clipSize(sample[name]));
      content.push(kind === "clip" ? sizes.get(sample[name]) : sample[name]);
    }
    hash.update(JSON.stringify(content));
  }
  return { index: shard.index, count: shard.count, inputDigest: hash.digest("hex") };
}
