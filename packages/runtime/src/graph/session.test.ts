import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { ModelSettings } from "@openstbench/core/internal";
import { expect, onTestFinished, test } from "vitest";
import { saveSafetensors, saveTorch, TestTensor } from "../../../../tooling/testing/checkpoints.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { expectScores } from "../../../../tooling/testing/scores.ts";
import { formulaValues } from "../../../../tooling/testing/stand-ins.ts";
import { Checkpoint, openCheckpoint } from "../checkpoint/checkpoint.ts";
import { derived, stacked, transposed } from "../checkpoint/tensor.ts";
import { scratchFolder } from "../folders.ts";
import { quotaCores } from "./cores.ts";
import { type Affine, Graph, type Value } from "./graph.ts";
import { openSession } from "./session.ts";

const WIDTH = 80; // Wide enough for the matrices to be external data.
const values = (key: string, count: number) => formulaValues(key, count, 0, 1);
const x = values("x", WIDTH);
const product = (key: string) => {
  const matrix = values(key, WIDTH * WIDTH);
  return [...x.keys()].map((row) => x.reduce((sum, value, column) => sum + value * matrix[row * WIDTH + column]!, 0));
};

/** Two matrices in shards of different formats and folders: one used in place, then both fused. */
async function graphOn(settings: ModelSettings): Promise<Graph> {
  const matrix = (key: string) => ({ [key]: new TestTensor([WIDTH, WIDTH], () => values(key, WIDTH * WIDTH)) });
  const files = [join(folderWith(), "模型 one.bin"), join(folderWith(), "two.safetensors")];
  saveTorch(files[0]!, matrix("a.weight"));
  saveSafetensors(files[1]!, matrix("b.weight"));
  const checkpoint = await openCheckpoint(files);
  const g = new Graph(checkpoint, settings);
  const input = g.input("x", "float32", ["rows", WIDTH]);
  for (const name of ["a", "b"]) g.output(name, g.linear(input, name, { bias: false }));
  g.output("both", g.project(input, stacked([checkpoint.tensor("a.weight"), checkpoint.tensor("b.weight")])));
  return g;
}

test("stored and derived weights give the plain matrix product, and leave no file behind", async () => {
  const session = await openSession(await graphOn({ threads: 1 }));
  const { a, b, both } = await session.run<"a" | "b" | "both">({ x: { data: x, dims: [1, WIDTH] } });
  expectScores(a.data, product("a.weight"), 1e-5);
  expectScores(b.data, product("b.weight"), 1e-5);
  expectScores(both.data, [...product("a.weight"), ...product("b.weight")], 1e-5);
  await session.close();
  expect(readdirSync(scratchFolder("loading"))).toEqual([]);
});

test.for([
  { width: 1024, inner: 2048 },
  { width: 48, inner: 1024 },
  { width: 1024, inner: 48 },
])("rows of $width and $inner give the plain formula, padded or not", async ({ width, inner }) => {
  const tensor = (key: string, ...shape: number[]) =>
    derived(shape, () => formulaValues(key, shape[0]! * (shape[1] ?? 1), 0, 0.05));
  const widen = { weight: tensor("widen", inner, width), bias: tensor("widen bias", inner) };
  const narrow = { weight: tensor("narrow", width, inner), bias: tensor("narrow bias", width) };
  const g = new Graph(new Checkpoint("formula", {}));
  const input = g.input("x", "float32", [1, "rows", width]);
  const plain = (rows: Value, { weight, bias }: Affine) =>
    g.add(g.op("MatMul", [rows, g.constant(transposed(weight))]), g.constant(bias));
  g.output("projected", g.add(g.project(input, widen.weight), g.constant(widen.bias)));
  g.output("plainProjected", plain(input, widen));
  g.output("fed", g.feedForward(input, widen, narrow));
  g.output("plainFed", plain(g.gelu(plain(input, widen)), narrow));
  const session = await openSession(g);
  onTestFinished(session.close);
  const outputs = await session.run({ x: { data: values("x", 13 * width), dims: [1, 13, width] } });
  expect(outputs.fed!.dims).toEqual([1, 13, width]);
  expectScores(outputs.projected!.data, [...outputs.plainProjected!.data], 1e-5);
  expectScores(outputs.fed!.data, [...outputs.plainFed!.data], 1e-5);
  const { projected } = await session.run({ x: { data: new Float32Array(0), dims: [1, 0, width] } }, ["projected"]);
  expect(projected.dims).toEqual([1, 0, inner]);
});

test("a run that fails is a model error that names the file", async () => {
  const session = await openSession(await graphOn({}));
  onTestFinished(session.close);
  await expect(session.run({ x: { data: x, dims: [2, WIDTH / 2] } })).rejects.toThrow("one.bin: the model failed");
});

test("closing twice is harmless, and a closed session says that it is", async () => {
  const session = await openSession(await graphOn({}));
  await session.close();
  await session.close();
  await expect(session.run({ x: { data: x, dims: [1, WIDTH] } })).rejects.toThrow("has been closed");
});

test("a missing device is an error, not a fall back to the processor", async () => {
  const device = process.platform === "win32" ? "coreml" : "dml";
  await expect(openSession(await graphOn({ device }))).rejects.toMatchObject({
    code: "OPENSTBENCH_SYSTEM",
    message: expect.stringContaining(`the device "${device}" cannot be used`),
  });
});

test.for<{ name: string; files: Record<string, string>; cores: number }>([
  { name: "no control groups", files: {}, cores: Number.POSITIVE_INFINITY },
  {
    name: "no limit",
    files: { "/proc/self/cgroup": "0::/\n", "/sys/fs/cgroup/cpu.max": "max 100000\n" },
    cores: Number.POSITIVE_INFINITY,
  },
  {
    name: "a parent's tighter limit",
    files: {
      "/proc/self/cgroup": "0::/job/step\n",
      "/sys/fs/cgroup/job/step/cpu.max": "800000 100000\n",
      "/sys/fs/cgroup/job/cpu.max": "250000 100000\n",
    },
    cores: 2.5,
  },
  {
    name: "version 1 in a container",
    files: {
      "/proc/self/cgroup": "3:cpuset:/x\n2:cpu,cpuacct:/docker/1\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "400000\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
    },
    cores: 4,
  },
])("the CPU quota with $name", ({ files, cores }) => {
  expect(quotaCores((file) => files[file] ?? "")).toBe(cores);
});
