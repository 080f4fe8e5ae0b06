import { type Metric, meanOf, measureEach, type Sample } from "@openstbench/core";
import type { TextNorm } from "@openstbench/text-norm";
import { expect, test, vi } from "vitest";
import { throughAsr } from "./index.ts";

type Pair = { hypothesis: string; reference: string };

/** A class, so that a wrapper which loses `this` fails. */
class ExactMatch implements Metric<Pair> {
  readonly id = "exact";
  readonly label = "Exact";
  readonly dimension = "translation";
  readonly better = "higher";
  readonly needs = ["hypothesis", "references"] as const;
  readonly reads = ["source", ...this.needs] as const;
  readonly pass = "pairs";
  readonly #mean = meanOf<Pair>(({ hypothesis, reference }) => Number(hypothesis === reference));
  readonly pooling = this.#mean.pooling;
  calls = 0;

  signature = async () => "exact|case:mixed|rev:3";
  async beforeMissing() {
    this.calls++;
  }
  measure(samples: readonly Sample[]) {
    return measureEach(this, samples, ({ hypothesis, references }) => ({
      stats: { hypothesis, reference: references[0]! },
    }));
  }
  aggregate(stats: readonly Pair[]) {
    return this.#mean.aggregate(stats);
  }
  missing = ({ references }: Sample) => ({ hypothesis: "", reference: references![0]! });
}

const sample = {
  id: "1",
  hypothesis: "its own text",
  asrText: " Well-known, isn't  it? ",
  references: ["«Wellknown» isnt it。"],
};

test("the transcript takes the place of the hypothesis, trimmed and otherwise as it is", async () => {
  const inner = new ExactMatch();
  const metric = throughAsr(inner);
  expect(metric).toMatchObject({
    id: "asr-exact",
    label: "ASR-Exact",
    needs: ["asrText", "references"],
    reads: ["source", "asrText", "references"],
  });
  expect(await metric.measure([sample])).toEqual([
    { stats: { hypothesis: "Well-known, isn't  it?", reference: sample.references[0] } },
  ]);
  expect(
    metric.aggregate([
      { hypothesis: "a", reference: "a" },
      { hypothesis: "a", reference: "b" },
    ]),
  ).toBe(0.5);
  expect(metric.pooling).toBe(inner.pooling);
  expect(metric.details).toBeUndefined();
  expect(await metric.signature()).toBe("asr-exact|case:mixed|asr-norm:none|rev:3");
});

test("normalising acts on both sides, on missing outputs too, and shows in the signature", async () => {
  const metric = throughAsr(new ExactMatch(), { normalize: true });
  const reference = "wellknown isnt it";
  expect(await metric.measure([sample])).toEqual([{ stats: { hypothesis: reference, reference } }]);
  expect(metric.missing!({ id: "1", references: sample.references })).toEqual({ hypothesis: "", reference });
  expect(await metric.signature()).toBe("asr-exact|case:mixed|asr-norm:lc-nopunct|rev:3");
});

test("normalising keeps combining marks and symbols", async () => {
  const [outcome] = await throughAsr(new ExactMatch(), { normalize: true }).measure([{ ...sample, asrText: "กิน $5!" }]);
  expect(outcome).toMatchObject({ stats: { hypothesis: "กิน $5" } });
});

test("no transcript is no output, even where the system has a text; a known reason is kept", async () => {
  const absent = { asrText: { skipped: "undecodable-audio", reason: "junk" } };
  const inner = new ExactMatch();
  const outcomes = await throughAsr(inner).measure([
    { ...sample, asrText: " \n" },
    { ...sample, asrText: undefined },
    { ...sample, asrText: undefined, absent },
    { id: "1", asrText: "" },
  ]);
  expect(outcomes).toMatchObject(
    ["no-output", "no-output", "undecodable-audio", "no-reference"].map((skipped) => ({ skipped })),
  );
  expect(inner.calls, "the metric still gets to load what `missing` needs").toBe(1);
});

test("a pass is shared only between wrappers that see the same text", () => {
  const passes = [new ExactMatch(), throughAsr(new ExactMatch()), throughAsr(new ExactMatch(), { normalize: true })];
  expect(new Set(passes.map(({ pass }) => pass)).size).toBe(3);
});

test("a metric that scores no text is refused", () => {
  const metric: Metric<Pair> = Object.assign(new ExactMatch(), { needs: ["targetAudio"] as never });
  expect(() => throughAsr(metric)).toThrow("no asr- form");
});

test("settings that come with the data stay in the signature", () => {
  const inner = Object.assign(new ExactMatch(), { dataSignature: (stats: readonly Pair[]) => `pairs:${stats.length}` });
  expect(throughAsr(inner).dataSignature?.([{ hypothesis: "a", reference: "a" }])).toBe("pairs:1");
});

test.for([
  ["openstbench", "en", "none", "Dr. Lee's 2nd try", "Two colours!"],
  ["none", "en", "none", "Dr. Lee's 2nd try", "Two colours!"],
  ["spoken", "en", "spoken-1-en", "doctor lees second try", "2 colors"],
  ["whisper", "en", "whisper-english", "doctor lee is 2nd try", "2 colors"],
  ["whisper", "de", "whisper-basic", "dr lee s 2nd try", "two colours"],
] as const)("%s in %s acts on both sides", async ([textNorm, targetLang, name, hypothesis, reference]) => {
  const metric = throughAsr(new ExactMatch(), { textNorm, targetLang });
  const spoken = { id: "1", asrText: " Dr. Lee's 2nd try", references: ["Two colours!"] };
  expect(await metric.measure([spoken])).toEqual([{ stats: { hypothesis, reference } }]);
  expect(metric.missing!({ id: "1", references: spoken.references })).toEqual({ hypothesis: "", reference });
  expect(await metric.signature()).toBe(`asr-exact|case:mixed|asr-norm:${name}|rev:3`);
});

test("a rule reaches the terms, which are looked for in the transcript, and leaves the source alone", async () => {
  const inner = new ExactMatch();
  const measure = vi.spyOn(inner, "measure");
  const terms = [{ source: "Dr.", targets: ["Dr."] }];
  await throughAsr(inner, { textNorm: "spoken", targetLang: "en" }).measure([{ ...sample, source: "Zwei!", terms }]);
  expect(measure.mock.calls[0]![0]).toMatchObject([
    { source: "Zwei!", terms: [{ source: "Dr.", targets: ["doctor"] }] },
  ]);
});

test("whisper warns of lost vowel signs, and of having no language", async () => {
  const metric = throughAsr(new ExactMatch(), { textNorm: "whisper" });
  expect(await metric.measure([{ id: "0" }, sample, { ...sample, asrText: "กิน" }])).toEqual([
    expect.objectContaining({ skipped: expect.any(String) }),
    { stats: expect.anything() },
    { stats: expect.anything(), warnings: [expect.objectContaining({ code: "marks-lost" })] },
  ]);
  expect(metric.warnings!([])).toMatchObject([{ code: "text-norm-language" }]);
});

test("`normalize` goes with the default rule only", async () => {
  const withRule = (textNorm: TextNorm) => throughAsr(new ExactMatch(), { textNorm, normalize: true });
  expect(await withRule("openstbench").signature()).toContain("asr-norm:lc-nopunct");
  for (const rule of ["spoken", "whisper", "none"] as const) expect(() => withRule(rule)).toThrow("two rules");
});

test("findings keep their spans unless the transcript is normalised", () => {
  const inner = Object.assign(new ExactMatch(), {
    findings: () => [{ kind: "error", text: "a", span: [0, 1] as const }],
  });
  const findingsUnder = (textNorm: TextNorm) =>
    throughAsr(inner, { textNorm }).findings?.({ hypothesis: "a", reference: "b" });
  expect(findingsUnder("none")).toEqual(inner.findings());
  expect(findingsUnder("spoken")).toEqual([{ kind: "error", text: "a" }]);
});
