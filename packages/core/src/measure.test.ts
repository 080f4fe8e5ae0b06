import { expect, test } from "vitest";
import { InputError, isOpenSTBenchError, ModelError } from "./errors.ts";
import { measureEach, measureTogether } from "./measure.ts";
import { meanOf } from "./pooling.ts";
import { skipIfLacking } from "./sample.ts";
import { formatSignature } from "./signature.ts";

const metric = { id: "length", needs: ["hypothesis"] } as const;

test("a lacking field or bad input costs only its sample", async () => {
  const samples = [{ id: "a", hypothesis: "" }, { id: "b" }, { id: "c", hypothesis: "bad" }];
  const outcomes = await measureEach(metric, samples, ({ hypothesis }) => {
    if (hypothesis === "bad")
      throw new InputError({ file: "x.txt", line: 3, problem: "it is bad", remedy: "Fix it.", skipped: "bad" });
    return { stats: hypothesis.length };
  });
  expect(outcomes).toEqual([
    { stats: 0 },
    { skipped: "no-output", reason: "the sample has no hypothesis" },
    { skipped: "bad", reason: "x.txt:3: it is bad. Fix it." },
  ]);
});

test("a missing model is not passed off as a bad sample", async () => {
  const failing = measureEach(metric, [{ id: "a", hypothesis: "x" }], () => {
    throw new ModelError({ problem: "no model", remedy: "Pull it." });
  });
  await expect(failing).rejects.toSatisfy((error) => isOpenSTBenchError(error) && error.code === "OPENSTBENCH_MODEL");
});

test("batched outcomes return to their samples' places", async () => {
  const samples = [{ id: "a" }, { id: "b", hypothesis: "xx" }, { id: "c" }, { id: "d", hypothesis: "x" }];
  const outcomes = await measureTogether(metric.needs, samples, (usable) => usable.map(({ id }) => ({ stats: id })));
  expect(outcomes.map((outcome) => ("stats" in outcome ? outcome.stats : null))).toEqual([null, "b", null, "d"]);
});

test("a gap in the test set is named before a missing output, and a known cause before either", () => {
  expect(skipIfLacking({ id: "a", references: [] }, ["hypothesis", "references"])?.skipped).toBe("no-reference");
  const cause = { skipped: "missing-audio", reason: "a.wav is not there" };
  expect(skipIfLacking({ id: "a", absent: { targetAudio: cause } }, ["targetAudio"])).toBe(cause);
});

test("a mean of nothing has no value", () => {
  const { aggregate } = meanOf((value: number | null) => value);
  expect([aggregate([]), aggregate([null]), aggregate([1, null, 2])]).toEqual([null, null, 1.5]);
});

test("a signature lists the settings that are set, and the revision last", () => {
  expect(formatSignature("bleu", { eff: false, order: undefined, tok: "13a" }, 1)).toBe("bleu|eff:no|tok:13a|rev:1");
});
