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
import { messageOf } from "@openstbench/core/internal";
import type { ZodType } from "zod";
import { RESULT_FILE, SAMPLES_FILE, withAbsolutePaths } from "./write-run.ts";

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

async function readResult(file: string, schema: ZodType): Promise<Result> {
  const result = parseJson(await readFile(file, "utf8"), { file });
  const format = (result as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > RESULT_FORMAT) {
    const problem = `it has format ${format}, and this release reads up to ${RESULT_FORMAT}`;
    throw new InputError({ file, problem, remedy: "Upgrade OpenSTBench." });
  }
  assertShape(result, schema, { file });
  return result as Result;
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

async function readRecords(file: string, schema: ZodType): Promise<SampleRecord[]> {
  const records: SampleRecord[] = [];
  let line = 0;
  for await (const text of linesOf(file)) {
    line++;
    if (text.trim() === "") continue;
    const record = parseJson(text, { file, line });
    assertShape(record, schema, { file, line });
    records.push(withAbsolutePaths(record as SampleRecord, dirname(file)));
  }
  return records;
}

function checkCounts({ result, samples }: Run, file: string): void {
  for (const { name, samples: expected } of result.systems) {
    const found = samples.filter(({ system }) => system === name).length;
    if (found === expected) continue;
    const problem = `it has ${found} samples of "${name}", but result.json counts ${expected}`;
    throw new InputError({ file, problem, remedy: REMEDY });
  }
}

/** Opens what `writeRun` stored. `path` is the folder, or its `result.json`. Nothing that the run names is imported. */
export async function readRun(path: string): Promise<Run> {
  const { resultSchema, sampleRecordSchema } = await import("./schema.ts");
  try {
    const resultFile = (await stat(path)).isDirectory() ? join(path, RESULT_FILE) : path;
    const samplesFile = join(dirname(resultFile), SAMPLES_FILE);
    const run = {
      result: await readResult(resultFile, resultSchema),
      samples: await readRecords(samplesFile, sampleRecordSchema),
    };
    checkCounts(run, samplesFile);
    return run;
  } catch (cause) {
    if (isOpenSTBenchError(cause)) throw cause;
    const { code, path: file = path } = cause as NodeJS.ErrnoException;
    const problem = code === "ENOENT" ? "there is no such file" : `it cannot be read (${code ?? messageOf(cause)})`;
    throw new InputError({ file, problem, remedy: REMEDY }, { cause });
  }
}
