// A stand-in is a checkpoint in its publisher's layout, filled by a formula. `fixtures/stand-ins` has the layouts,
// and the answers that each publisher's own code gave on those weights.
import { createHash, randomUUID } from "node:crypto";
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath } from "../paths.ts";
import { saveTorch, TestTensor } from "./checkpoints.ts";

type Entry = { key: string; shape: number[]; centre: number; spread: number; dtype?: "int64"; sameAs?: string };

export type Layout = { file: string; under?: string; beside?: Record<string, unknown>; tensors: Entry[] };

/** A long text in an `answers.json` is given as a repetition. */
export type RecordedText = string | { repeat: string; times: number };

export const expandText = (text: RecordedText) => (typeof text === "string" ? text : text.repeat.repeat(text.times));

export const standInPath = (name: string, ...parts: string[]) =>
  repositoryPath("tooling/fixtures/stand-ins", name, ...parts);

export const standInLayout = (name: string): Layout =>
  JSON.parse(readFileSync(standInPath(name, "layout.json"), "utf8"));

export const standInAnswers = <Answers>(name: string): Answers =>
  JSON.parse(readFileSync(standInPath(name, "answers.json"), "utf8"));

/** `centre + spread · u`, with u in [-1, 1) from FNV-1a of the key, a Weyl step and MurmurHash3's finaliser. */
export function formulaValues(key: string, count: number, centre: number, spread: number): Float32Array {
  let state = 0x811c9dc5 | 0;
  for (const byte of Buffer.from(`0:${key}`)) state = Math.imul(state ^ byte, 0x01000193);
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++, state = (state + 0x9e3779b9) | 0) {
    const first = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
    values[i] = centre + spread * (((second ^ (second >>> 16)) >>> 0) / 2 ** 31 - 1);
  }
  return values;
}

/** A layout's state dict, to save in another way: as shards, as safetensors, or with a key missing. */
export function standInTensors({ tensors }: Pick<Layout, "tensors">): Record<string, TestTensor> {
  const made: Record<string, TestTensor> = {};
  for (const { key, shape, centre, spread, dtype, sameAs } of tensors) {
    const count = () => made[key]!.count;
    if (sameAs) made[key] = made[sameAs]!;
    else if (dtype)
      made[key] = new TestTensor(shape, () => BigInt64Array.from({ length: count() }, (_, i) => BigInt(i)), dtype);
    else made[key] = new TestTensor(shape, () => formulaValues(key, count(), centre, spread));
  }
  return made;
}

/** Writes a stand-in, or a changed `layout` of it, into `folder` with the files that lie beside it. Gives the checkpoint. */
export function writeStandIn(name: string, folder: string, layout = standInLayout(name)): string {
  const tensors = standInTensors(layout);
  const file = join(folder, layout.file);
  saveTorch(file, layout.under ? { ...layout.beside, [layout.under]: tensors } : tensors);
  if (existsSync(standInPath(name, "files"))) cpSync(standInPath(name, "files"), folder, { recursive: true });
  return file;
}

/** A stand-in that is written once and then shared by all tests, which must not change it. */
export function standIn(name: string): { folder: string; file: string } {
  const layout = standInLayout(name);
  const version = createHash("sha256").update(JSON.stringify(layout)).digest("hex").slice(0, 8);
  const folder = repositoryPath("node_modules/.cache/stand-ins", `${name}-${version}`);
  if (!existsSync(folder)) {
    const draft = `${folder}.${randomUUID()}`;
    try {
      writeStandIn(name, draft, layout);
      if (!existsSync(folder)) renameSync(draft, folder);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  return { folder, file: join(folder, layout.file) };
}
