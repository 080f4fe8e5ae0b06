// A file system with no links, which refuses, as Windows does, to delete, rename or replace a file that is open or mapped.
import { lstatSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { saveSafetensors, TestTensor } from "../../../../tooling/testing/checkpoints.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import {
  DIGEST,
  isWhole,
  largeDownloads,
  repositoryIn,
  TOY,
  toyHub,
  WEIGHTS,
  weightsOf,
} from "../../../../tooling/testing/toy-model.ts";
import { openCheckpoint } from "../checkpoint/checkpoint.ts";
import { stacked } from "../checkpoint/tensor.ts";
import { scratchFolder } from "../folders.ts";
import { Graph, type Initializer } from "../graph/graph.ts";
import { openSession } from "../graph/session.ts";
import { locateModel } from "./definition.ts";

const { refused, strict, unsupported } = vi.hoisted(() => {
  const { readdirSync, readFileSync, readlinkSync } = process.getBuiltinModule("node:fs");
  const refused: string[] = [];
  const fault = (code: string) => Object.assign(new Error(code), { code, syscall: "simulated" });
  function fileOf(descriptor: string): string {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`);
    } catch {
      return ""; // The one by which the folder was listed.
    }
  }
  const isHeld = (path: string) =>
    readdirSync("/proc/self/fd").map(fileOf).includes(path) ||
    readFileSync("/proc/self/maps", "utf8").includes(`${path}\n`);
  function strict<Rest extends unknown[], Result>(change: (path: string, ...rest: Rest) => Result) {
    return (path: string, ...rest: Rest): Result => {
      const held = [path, ...rest].filter((it) => typeof it === "string").find(isHeld);
      if (held === undefined) return change(path, ...rest);
      refused.push(held);
      throw fault("EBUSY");
    };
  }
  return { refused, strict, unsupported: () => Promise.reject(fault("EPERM")) };
});

vi.mock("node:fs/promises", async (original) => {
  const fs = await original<typeof import("node:fs/promises")>();
  return { ...fs, rm: strict(fs.rm), rename: strict(fs.rename), symlink: unsupported, link: unsupported };
});
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, rmSync: strict(fs.rmSync) };
});
vi.mock("node:timers/promises", () => ({ setTimeout: () => new Promise((done) => setTimeout(done, 1)) }));

beforeEach(() => void refused.splice(0));

describe.runIf(process.platform === "linux")("with no links, and open files held fast,", () => {
  test("a model that several ask for is fetched once, is kept once, and is not replaced", async () => {
    const { home, requests } = await toyHub();
    const inodes = await Promise.all([1, 2, 3].map(async () => lstatSync(await weightsOf()).ino));
    expect(await isWhole()).toBe(true);
    expect([new Set(inodes).size, largeDownloads(requests)]).toEqual([1, 1]);
    expect([readdirSync(repositoryIn(home, "blobs")), refused]).toEqual([[], []]);
  });

  test("a download is resumed, discarded and repaired", async () => {
    const { behaviour } = await toyHub({ dropAfter: 120_000 });
    const file = await weightsOf();
    writeFileSync(file, Buffer.alloc(WEIGHTS.length));
    await expect((await locateModel(TOY)).identify()).rejects.toThrow("the file has changed");
    rmSync(file);
    behaviour.corrupts = true;
    await expect(weightsOf()).rejects.toThrow("wrong size or digest");
    behaviour.corrupts = false;
    expect(await (await locateModel(TOY)).identify()).toMatchObject({ sha256: DIGEST.slice(0, 16) });
    expect(refused).toEqual([]);
  });

  test("a closed session has let go of its checkpoint, and left no temporary file", async () => {
    const file = join(folderWith(), "model.safetensors");
    const ones = new TestTensor([80, 80], () => new Float32Array(80 * 80).fill(1));
    saveSafetensors(file, { a: ones, b: ones });
    const checkpoint = await openCheckpoint(file);
    const g = new Graph(checkpoint, { threads: 1 });
    // A sum's operands stay mapped, where those of a product are copied. Stacked ones pass through a temporary file.
    const sum = (name: string, weights: Initializer, rows: number) =>
      g.output(name, g.add(g.input(`${name}In`, "float32", [rows, 80]), g.constant(weights)));
    sum("stored", checkpoint.tensor("a"), 80);
    sum("derived", stacked([checkpoint.tensor("a"), checkpoint.tensor("b")]), 160);
    const session = await openSession(g);
    expect(() => rmSync(file)).toThrow("EBUSY");
    expect(readdirSync(scratchFolder("loading"))).toHaveLength(1);
    await session.close();
    rmSync(file);
    expect(readdirSync(scratchFolder("loading"))).toEqual([]);
  });
});
