import type { Hash } from "node:crypto";
import { join, resolve } from "node:path";
import type { Run, SampleRecord } from "@openstbench/core";
import { fieldsOfKind } from "@openstbench/core/internal";
import { createHash } from "@openstbench/core/internal/node";
import { replaceFiles } from "./replace-files.ts";

export const RESULT_FILE = "result.json";
export const SAMPLES_FILE = "samples.jsonl";

const LINES_PER_WRITE = 500;

const CLIPS = fieldsOfKind("clip");

/** Resolves a record's clips from `folder`. They are stored absolute, since a run is read from its own folder. */
export function withAbsolutePaths(record: SampleRecord, folder = "."): SampleRecord {
  const copy = { ...record };
  for (const { column } of CLIPS) if (copy[column]) copy[column] = resolve(folder, copy[column]);
  return copy;
}

export const samplesDigestOf = (hash: Hash) => `sha256:${hash.digest("hex")}`;

function* jsonLines(records: readonly SampleRecord[], hash: Hash): Generator<string> {
  for (let start = 0; start < records.length; start += LINES_PER_WRITE) {
    const lines = records
      .slice(start, start + LINES_PER_WRITE)
      .map((record) => `${JSON.stringify(withAbsolutePaths(record))}\n`)
      .join("");
    hash.update(lines);
    yield lines;
  }
}

/**
 * Stores a run as `result.json` and `samples.jsonl`, with any `extraFiles` (name to text, whole or in pieces) such as a page. A crash leaves
 * the folder with its earlier run or with this one.
 */
export async function writeRun(
  folder: string,
  run: Run,
  extraFiles: Readonly<Record<string, string | Iterable<string>>> = {},
): Promise<void> {
  const hash = createHash("sha256");
  const result = () => `${JSON.stringify({ ...run.result, samplesDigest: samplesDigestOf(hash) }, null, 2)}\n`;
  await replaceFiles(
    { path: join(folder, RESULT_FILE), content: result },
    { path: join(folder, SAMPLES_FILE), content: () => jsonLines(run.samples, hash) },
    Object.entries(extraFiles).map(([name, text]) => ({ path: join(folder, name), content: () => text })),
  );
}
