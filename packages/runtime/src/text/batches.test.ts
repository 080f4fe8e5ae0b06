import fc from "fast-check";
import { expect, test } from "vitest";
import { batchesByLength, mapInBatches } from "./batches.ts";

const lengths = fc.array(fc.integer({ min: 1, max: 80 }), { maxLength: 40 });

test("every sequence is in one batch, and no batch of several is over the budget", () => {
  fc.assert(
    fc.property(lengths, (list) => {
      const batches = batchesByLength(list, 64);
      expect(batches.flat().sort((a, b) => a - b)).toEqual([...list.keys()]);
      const padded = (batch: number[]) => batch.length * Math.max(...batch.map((index) => list[index]!));
      expect(batches.filter((batch) => batch.length > 1 && padded(batch) > 64)).toEqual([]);
    }),
  );
});

test("results come back in the order of the input", async () => {
  await fc.assert(
    fc.asyncProperty(lengths, async (list) => {
      const sequences = list.map((length, index) => ({ ids: Array<number>(length).fill(index) }));
      expect(await mapInBatches(sequences, 64, async (batch) => batch.map(({ ids }) => ids[0]))).toEqual([
        ...list.keys(),
      ]);
    }),
  );
});
