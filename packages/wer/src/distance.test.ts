import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { align } from "./align.ts";
import { editDistance } from "./distance.ts";
import { cer, wer, werMetric } from "./index.ts";

function plainDistance(reference: readonly string[], hypothesis: readonly string[]): number {
  let row = [0, ...hypothesis.map((_, j) => j + 1)];
  for (const unit of reference) {
    const next = [row[0]! + 1];
    for (const [j, heard] of hypothesis.entries()) {
      next.push(Math.min(row[j]! + Number(unit !== heard), row[j + 1]! + 1, next[j]! + 1));
    }
    row = next;
  }
  return row.at(-1)!;
}

test("the distance is the textbook's, and the alignment spells out both texts at that cost", () => {
  const units = fc.array(fc.constantFrom("a", "b", "c", "𠮷", "𩸽"), { maxLength: 80, size: "max" });
  fc.assert(
    fc.property(units, units, (reference, hypothesis) => {
      const expected = plainDistance(reference, hypothesis);
      expect(editDistance(reference, hypothesis, "it")).toBe(expected);
      const steps = align(reference, hypothesis, "it");
      expect(steps.filter(({ kind }) => kind !== "match")).toHaveLength(expected);
      expect(steps.flatMap((step) => ("reference" in step ? step.reference : []))).toEqual(reference);
      expect(steps.flatMap((step) => ("hypothesis" in step ? step.hypothesis : []))).toEqual(hypothesis);
    }),
    { numRuns: 300 },
  );
});

describe("a very long line", () => {
  const words = Array.from({ length: 100_000 }, (_, i) => `w${i}`);
  const reference = words.join(" ");
  const hypothesis = words.map((word, i) => (i % 100 === 0 ? `x${i}` : word)).join(" ");

  test("with more different words than UTF-16 has units is scored, by word and by character", () => {
    expect(wer([{ reference, hypothesis }])).toMatchObject({ edits: 1000, score: 0.01 });
    expect(cer([{ reference, hypothesis }]).edits).toBe(1000);
  });

  test("that is wrong in many places is scored", () => {
    const some = words.slice(0, 8000);
    const everyOther = some.map((word, i) => (i % 2 === 0 ? word : "um"));
    expect(editDistance(some, everyOther, "it")).toBe(4000);
  });

  test("beyond the limits is refused, and costs a metric only that sample", async () => {
    const long = { id: "1", hypothesis: "a b ".repeat(100_000), asrText: `c ${"b a ".repeat(70_000)}c` };
    expect(await werMetric().measure([long, { id: "2", hypothesis: "a", asrText: "b" }])).toMatchObject([
      { skipped: "too-long" },
      { stats: { edits: 1 } },
    ]);
    expect(() => wer([{ reference, hypothesis: "um" }], { alignment: true })).toThrow("too long to align");
  });
});
