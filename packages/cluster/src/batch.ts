import { resolve } from "node:path";
import { OptionError, type Sample, type SampleField } from "@openstbench/core";
import { FIELDS } from "@openstbench/core/internal";
import { hashFile } from "@openstbench/core/internal/node";
import type { Batch } from "./board.ts";

const digestOf = (path: string) => hashFile(path).catch(() => null);

/** Only `fields` travel, and audio as an absolute path. */
export async function packBatch(samples: readonly Sample[], fields: readonly SampleField[]): Promise<Batch> {
  const paths = new Set<string>();
  const pack = (sample: Sample, field: SampleField) => {
    const value = sample[field];
    if (value === undefined || FIELDS[field].kind !== "clip") return value;
    if (typeof value !== "string") {
      const problem = `the audio of sample "${sample.id}" is in memory, where a worker cannot read it`;
      throw new OptionError({ problem, remedy: "Give the paths of files that every machine shares." });
    }
    paths.add(resolve(value));
    return resolve(value);
  };
  const packed = samples.map((sample) => ({
    id: sample.id,
    absent: sample.absent,
    ...Object.fromEntries(fields.map((field) => [field, pack(sample, field)])),
  }));
  const digests: Record<string, string | null> = {};
  for (const path of paths) digests[path] = await digestOf(path);
  return { samples: packed, digests };
}

/** A file that this machine lacks, or has another version of, would give a skip or a score that is not the clip's. */
export async function findUnsharedAudio({ digests }: Batch): Promise<string | undefined> {
  for (const [path, digest] of Object.entries(digests)) if ((await digestOf(path)) !== digest) return path;
  return undefined;
}
