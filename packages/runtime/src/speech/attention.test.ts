import { seededRandom } from "@openstbench/core/internal";
import { expect, test } from "vitest";
import { standIn } from "../../../../tooling/testing/stand-ins.ts";
import { openCheckpoint } from "../checkpoint/checkpoint.ts";
import { Graph } from "../graph/graph.ts";
import { openSession } from "../graph/session.ts";
import { slicedAttention, slicingFeeds, slicingInputs } from "./attention.ts";
import { bucketOf } from "./relative-bias.ts";

test("distances fall in the buckets of the published formula", () => {
  const offsets = [0, -79, -83, -100, -200, -495, -800, -15_000, 1, 200];
  expect(offsets.map((offset) => bucketOf(offset, 320, 800))).toEqual([0, 79, 81, 87, 111, 143, 159, 159, 161, 271]);
});

test("attention in slices of unequal size equals the plain formula", async () => {
  const [length, heads, width] = [3001, 2, 128];
  const random = seededRandom(1);
  const noise = (count: number) => Float32Array.from({ length: count }, () => 2 * random() - 1);
  const [x, gate, keyMask] = [noise(length * width), noise(heads * length), noise(length)];
  const biasAt = (offset: number) => [4 * Math.sin(offset), offset / 500];

  const g = new Graph(await openCheckpoint(standIn("wavlm-xvector").file));
  const input = g.input("x", "float32", [1, "frames", width]);
  const bias = { gate: g.floats(gate, [1, heads, length, 1]), keyMask: g.floats(keyMask) };
  g.output("y", slicedAttention(g, { query: input, key: input, value: input, heads }, slicingInputs(g, heads), bias));
  const session = await openSession(g);
  const feeds = slicingFeeds(length, heads, biasAt);
  const { y } = await session.run<"y">({ x: { data: x, dims: [1, length, width] }, ...feeds });
  await session.close();

  expect([feeds.sliceCount!.data[0], feeds.sliceSize!.data[0]]).toEqual([3n, 1001n]);
  const row = (frame: number, head: number) => x.subarray(frame * width + 64 * head, frame * width + 64 * (head + 1));
  for (const i of [0, 1000, 1001, 2002, 3000]) {
    for (let head = 0; head < heads; head++) {
      const weights = Array.from({ length }, (_, j) => {
        const product = row(j, head).reduce((sum, value, k) => sum + value * x[i * width + 64 * head + k]!, 0);
        return Math.exp(product / 8 + gate[head * length + i]! * biasAt(j - i)[head]! * keyMask[j]!);
      });
      const total = weights.reduce((sum, weight) => sum + weight);
      const expected = weights.reduce((sum, weight, j) => sum + (weight / total) * row(j, head)[5]!, 0);
      expect(y.data[i * width + 64 * head + 5]).toBeCloseTo(expected, 5);
    }
  }
});
