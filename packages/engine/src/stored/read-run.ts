import { open, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  InputError,
  isOpenSTBenchError,
  RESULT_FORMAT,
  type Result,
  type Run,
  type SampleRecord,
} from "@openstbench/core";
import { checkOptionNames, loadPart, messageOf } from "@openstbench/core/internal";
import { createHash } from "@openstbench/core/internal/node";
import type { ZodType } from "zod";
import { checkCounts, checkDigest, checkStatistics } from "./check-run.ts";
import type { MetricFinder } from "./reopen.ts";
import { pendingFor } from "./replace-files.ts";
import { RESULT_FILE, SAMPLES_FILE, samplesDigestOf, withAbsolutePaths } from "./write-run.ts";

const REMEDY = "Give the folder of a stored run, with its result.json and samples.jsonl as they were written.";

type Place = { readonly file: string; readonly line?: number };

function parseJson(text: string, place: Place): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (cause) {
    throw new InputError({ ...place, problem: `this is not JSON (${messageOf(cause)})`, remedy: REMEDY }, { cause });
  }
}

function assertShape(value: unknown, schema: ZodType, place: Place): void {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue === undefined) return;
  const problem = `${issue.path.join(".") || "the value"}: ${issue.message}`;
  throw new InputError({ ...place, problem, remedy: REMEDY });
}

/** The digest is of the file, so it is no part of a result that a program may go on to change. */
type StoredResult = Result & { readonly samplesDigest?: string };

async function readResult(file: string, schema: ZodType): Promise<StoredResult> {
  const result = parseJson(await readFile(file, "utf8"), { file });
  const format = (result as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > RESULT_FORMAT) {
    const problem = `it has format ${format}, and this release reads up to ${RESULT_FORMAT}`;
    throw new InputError({ file, problem, remedy: "Upgrade OpenSTBench." });
  }
  assertShape(result, schema, { file });
  return result as StoredResult;
}

/** Only a line feed ends a line: U+2028 is legal inside a JSON string. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of (await open(file)).createReadStream({ encoding: "utf8", highWaterMark: 2 ** 20 })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop()!;
    yield* lines;
  }
  yield rest;
}

/** The digest is of the lines as they were written, whatever git or an editor has since done to their ends. */
async function readRecords(file: string, schema: ZodType) {
  const samples: SampleRecord[] = [];
  const hash = createHash("sha256");
  let line = 0;
  for await (const untrimmed of linesOf(file)) {
    line++;
    const text = untrimmed.trim();
    if (text === "") continue;
    const record = parseJson(text, { file, line });
    assertShape(record, schema, { file, line });
    samples.push(withAbsolutePaths(record as SampleRecord, dirname(file)));
    hash.update(`${text}\n`);
  }
  return { samples, digest: samplesDigestOf(hash) };
}

type ReadOptions = {
  /** For a run without a digest, the metrics whose scores are checked against their statistics. */
  readonly findMetric?: MetricFinder;
};

/**
 * Opens what `writeRun` stored, and refuses files that are of different runs. `path` is the folder, or its `result.json`.
 * Nothing that the run names is imported.
 */
export async function readRun(path: string, options: ReadOptions = {}): Promise<Run> {
  // `paths.map(readRun)` hands over an index here.
  const given = typeof options === "object" ? options : {};
  checkOptionNames("readRun()", given, ["findMetric"]);
  const { findMetric = () => undefined } = given;
  const { resultSchema, sampleRecordSchema } = await loadPart("zod", () => import("./schema.ts"));
  try {
    const resultFile = (await stat(path)).isDirectory() ? join(path, RESULT_FILE) : path;
    const samplesFile = join(dirname(resultFile), SAMPLES_FILE);
    const { samplesDigest, ...result } = await readResult(resultFile, resultSchema);
    // A writer that was killed just after its result.json took effect has left the samples under another name.
    for (const pending of samplesDigest === undefined ? [] : await pendingFor(samplesFile)) {
      const read = await readRecords(pending, sampleRecordSchema).catch(() => undefined);
      if (read && read.digest === samplesDigest) return { result, samples: read.samples };
    }
    const { samples, digest } = await readRecords(samplesFile, sampleRecordSchema);
    const run = { result, samples };
    checkCounts(run, samplesFile);
    if (samplesDigest === undefined) await checkStatistics(run, findMetric, samplesFile);
    else checkDigest(digest, samplesDigest, samplesFile);
    return run;
  } catch (cause) {
    if (isOpenSTBenchError(cause)) throw cause;
    const { code, path: file = path } = cause as NodeJS.ErrnoException;
    const problem = code === "ENOENT" ? "there is no such file" : `it cannot be read (${code ?? messageOf(cause)})`;
    throw new InputError({ file, problem, remedy: REMEDY }, { cause });
  }
}
