import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import type { Sample } from "@openstbench/core";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { type RunSuiteOptions, runSuite } from "../src/index.ts";

export const NODE = process.execPath;

export const clipOf = (seconds: number, level = 0.1) =>
  encodeWav({
    samples: Float32Array.from({ length: 16_000 * seconds }, (_, i) => level * Math.sin(i / 5)),
    sampleRate: 16_000,
  });

/** A manifest of these ids, each with a source text, a reference and a clip of its own. */
export function setOf(ids: readonly string[], seconds = 0.1): Record<string, string | Uint8Array> {
  const rows = ids.map((id, index) => ({
    id,
    source: `source ${id}`,
    reference: `text of ${id}`,
    source_audio: `${index}.wav`,
  }));
  const clips = ids.map((_, index) => [`${index}.wav`, clipOf(seconds, 0.1 + index / 100)]);
  return { "set.jsonl": rows.map((row) => JSON.stringify(row)).join("\n"), ...Object.fromEntries(clips) };
}

/** Put before a program's own code: its arguments, and `note`, which adds a line to `calls.log`. */
export const PRELUDE = `const fs = require("node:fs"), args = process.argv.slice(2);
const note = (line) => fs.appendFileSync("calls.log", line + "\\n");
const rowsOf = (file) => fs.readFileSync(file, "utf8").trim().split("\\n").map(JSON.parse);
const answer = (file, id) => fs.appendFileSync(file, JSON.stringify({ id, hypothesis: "text of " + id }) + "\\n");
const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
`;

/** A folder with a suite of the set `a`, which is `set.jsonl`. JSON is YAML too. */
export function suiteWith(systems: object, files: Record<string, string | Uint8Array>) {
  const folder = folderWith(files);
  const path = (name: string) => join(folder, name);
  const define = (others: object, set: object = {}) =>
    writeFileSync(
      path("suite.yaml"),
      JSON.stringify({ sets: { a: { path: "set.jsonl", target_lang: "en", ...set } }, systems: others }),
    );
  define(systems);
  /** The lines that programs have noted since the last time. */
  const calls = () => {
    const lines = existsSync(path("calls.log")) ? readFileSync(path("calls.log"), "utf8").split("\n").slice(0, -1) : [];
    rmSync(path("calls.log"), { force: true });
    return lines;
  };
  async function run(options: Partial<RunSuiteOptions> = {}) {
    const { sets, stopped } = await runSuite(path("suite.yaml"), { out: path("out"), ...options });
    return { ...sets.get("a")!, samples: sets.get("a")!.systems[0]?.samples ?? [], stopped };
  }
  return { folder, path, define, calls, run };
}

/** Each sample's text, or the code of its failure. */
export const outcomesOf = (samples: readonly Sample[]) =>
  samples.map((it) => it.hypothesis ?? it.absent?.hypothesis?.skipped);
