import { stat } from "node:fs/promises";
import { type AudioInput, OptionError, type Result, type SampleField } from "@openstbench/core";
import { COLUMNS } from "@openstbench/core/internal";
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

/** A clip's path differs by machine, and its content would have every shard read all the audio of the run. */
async function clipSize(clip: AudioInput | undefined): Promise<number | undefined> {
  if (typeof clip !== "string") return clip instanceof Uint8Array ? clip.length : clip?.samples.length;
  return (await stat(clip).catch(() => undefined))?.size;
}

/** The digest lets a merge notice shards of different inputs. */
export async function describeShard(shard: Shard, rows: readonly (readonly Entry[])[]): Promise<Result["shard"]> {
  const hash = (await import("node:crypto")).createHash("sha256");
  const fields = Object.keys(COLUMNS) as SampleField[];
  const entries = rows.flat();
  // Systems share their source clips.
  const sizes = new Map<AudioInput | undefined, number | undefined>();
  for (const clip of new Set(entries.flatMap(({ sample }) => [sample.sourceAudio, sample.targetAudio]))) {
    sizes.set(clip, await clipSize(clip));
  }
  for (const { system, sample } of entries) {
    const content = {
      ...sample,
      sourceAudio: sizes.get(sample.sourceAudio),
      targetAudio: sizes.get(sample.targetAudio),
    };
    hash.update(JSON.stringify([system, sample.id, ...fields.map((field) => content[field])]));
  }
  return { index: shard.index, count: shard.count, inputDigest: hash.digest("hex") };
}
