import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type Run, type SampleRecord, SystemError } from "@openstbench/core";
import { fieldsOfKind, messageOf } from "@openstbench/core/internal";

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

function* jsonLines(records: readonly SampleRecord[]): Generator<string> {
  for (let start = 0; start < records.length; start += LINES_PER_WRITE) {
    yield records
      .slice(start, start + LINES_PER_WRITE)
      .map((record) => `${JSON.stringify(withAbsolutePaths(record))}\n`)
      .join("");
  }
}

function writeError(file: string, cause: unknown): SystemError {
  const { code } = cause as NodeJS.ErrnoException;
  const isFull = code === "ENOSPC" || code === "EDQUOT";
  const problem = isFull ? "the disk is full" : `it cannot be written (${code ?? messageOf(cause)})`;
  const remedy = `${isFull ? "Free some space" : "Choose a writable folder"}, and run the same command again. Earlier results are untouched.`;
  return new SystemError({ file, problem, remedy }, { cause });
}

/** Writes all files under temporary names before renaming any, so that a failure leaves the earlier set whole. */
async function replaceTogether(files: readonly (readonly [path: string, content: Iterable<string>])[]): Promise<void> {
  const suffix = `.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  let current = "";
  try {
    for (const [path, content] of files) {
      current = path;
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path + suffix, content, { flush: true });
    }
    for (const [path] of files) {
      current = path;
      await rename(path + suffix, path);
    }
  } catch (cause) {
    await Promise.allSettled(files.map(([path]) => rm(path + suffix, { force: true })));
    throw writeError(current, cause);
  }
}

/** Stores a run as `result.json` and `samples.jsonl`, with any `extraFiles` (name to text) such as a page. */
export async function writeRun(
  folder: string,
  run: Run,
  extraFiles: Readonly<Record<string, string>> = {},
): Promise<void> {
  await replaceTogether([
    ...Object.entries(extraFiles).map(([name, text]) => [join(folder, name), text] as const),
    [join(folder, SAMPLES_FILE), jsonLines(run.samples)],
    [join(folder, RESULT_FILE), `${JSON.stringify(run.result, null, 2)}\n`],
  ]);
}
