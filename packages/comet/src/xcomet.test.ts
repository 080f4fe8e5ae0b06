import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isSkip, type Sample } from "@openstbench/core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { mockHub } from "../../../tooling/testing/mock-hub.ts";
import { opened } from "../../../tooling/testing/opened.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { standInLayout } from "../../../tooling/testing/stand-ins.ts";
import { writeWithNumerals } from "../test/models.ts";
import {
  AWKWARD_SEGMENTS,
  expectXcometAnswers,
  LONG_SEGMENTS,
  withoutReferences,
  writeXcomet,
  type XcometAnswers,
} from "../test/xcomet.ts";
import { loadComet, loadXcomet, XCOMET_CARD, type Xcomet, type XcometMetricOptions, xcometMetric } from "./index.ts";
import { findingOf } from "./spans.ts";
import recorded from "./vectors/xcomet.json" with { type: "json" };

const { withReference, withoutReference } = recorded as Record<"withReference" | "withoutReference", XcometAnswers>;
const SEGMENTS = [...AWKWARD_SEGMENTS, ...LONG_SEGMENTS];
const SAMPLES: Sample[] = AWKWARD_SEGMENTS.map((segment, index) => ({ id: String(index), ...segment }));
const plain = AWKWARD_SEGMENTS[0]!;

const model = mkdtempSync(join(tmpdir(), "openstbench-"));
let xcomet: Xcomet;
beforeAll(async () => {
  writeXcomet(model);
  xcomet = await loadXcomet({ model });
});
afterAll(async () => {
  await xcomet.close();
  rmSync(model, { recursive: true });
});

describe("scores and spans are those of unbabel-comet 2.2.7", () => {
  test("with a reference", async () => {
    const result = await xcomet.score(SEGMENTS);
    expectXcometAnswers(result, withReference);
    const long = LONG_SEGMENTS.map((segment) => String(SEGMENTS.indexOf(segment)));
    expect(result.warnings).toContainEqual(expect.objectContaining({ code: "truncated", samples: long }));
  });

  test("without one", async () => {
    expectXcometAnswers(await xcomet.score(withoutReferences(SEGMENTS)), withoutReference);
  });

  test("and comet gives the same scores from this checkpoint", async () => {
    const { scores } = await (await opened(loadComet({ model }))).score(AWKWARD_SEGMENTS);
    expectScores(scores, withReference.scores.slice(0, scores.length), 2e-5);
  });
});

test("several references give their mean score, and the spans against the first", async () => {
  const references = [...plain.references!, "the train"];
  const apart = await xcomet.score(references.map((reference) => ({ ...plain, references: [reference] })));
  expect(apart.spans[0]).not.toEqual(apart.spans[1]);
  const together = await xcomet.score([{ ...plain, references }]);
  expectXcometAnswers(together, { scores: [apart.score!], spans: [apart.spans[0]!] });
});

test("segments of which only some have a reference are refused, as are malformed ones", async () => {
  await expect(xcomet.score([plain, { ...plain, references: [] }])).rejects.toThrow("segment 1 has none");
  await expect(xcomet.score([{ hypothesis: "Zug" }])).rejects.toThrow("segment 0 has no source");
  await expect(xcomet.score("Zug" as never)).rejects.toThrow("not a list");
});

describe("the metric", () => {
  async function measured(samples: readonly Sample[], options?: XcometMetricOptions) {
    const metric = xcometMetric({ model, ...options });
    onTestFinished(() => metric.close?.());
    const outcomes = await metric.measure(samples);
    return { metric, outcomes, stats: outcomes.flatMap((outcome) => (isSkip(outcome) ? [] : outcome.stats)) };
  }

  test("finds each span in the hypothesis as it was written, and counts them", async () => {
    const { metric, stats } = await measured(SAMPLES);
    const expected = withReference.spans.slice(0, SAMPLES.length);
    for (const [index, spans] of expected.entries()) {
      const characters = [...SAMPLES[index]!.hypothesis!];
      const findings = metric.findings!(stats[index]!);
      expect(findings).toMatchObject(
        spans.map(({ start, end, severity }) => ({ severity, text: characters.slice(start, end).join("").trim() })),
      );
      for (const { text, span = [0, 0] } of findings) expect(characters.slice(...span).join("")).toBe(text);
    }
    const count = (kind: string) => expected.flat().filter(({ severity }) => severity === kind).length;
    const errors = { minor: count("minor"), major: count("major"), critical: count("critical") };
    expect(metric.details!(stats)).toEqual({ errors });
  });

  test("keeps a finding for a span with no text, which has no place", () => {
    const span = { text: "<s>", written: "", start: 0, end: 0, severity: "major", confidence: 0.5 } as const;
    expect(findingOf(span)).toEqual({ kind: "major error", text: "", severity: "major" });
  });

  const mixed = [SAMPLES[0]!, { ...SAMPLES[3]!, references: undefined }];

  test("gives no mean where only some samples have a reference, and says why", async () => {
    const { metric, stats } = await measured(mixed);
    expectScores(
      stats.map((each) => metric.aggregate([each])!),
      [withReference.scores[0]!, withoutReference.scores[3]!],
      2e-5,
    );
    expect(metric.aggregate(stats)).toBeNull();
    expect(metric.warnings!(stats)).toMatchObject([{ code: "some-references" }]);
    expect(new Set([stats, stats.slice(0, 1), stats.slice(1)].map(metric.dataSignature!)).size).toBe(3);
  });

  test("skips a sample with no reference or a blank one, if told to use them", async () => {
    const blank = { ...SAMPLES[4]!, references: [" "] };
    const { metric, outcomes, stats } = await measured([...mixed, blank], { useReferences: true });
    expect(outcomes.slice(1)).toMatchObject([{ skipped: "no-reference" }, { skipped: "no-reference" }]);
    expect(metric.aggregate(stats)).toBeCloseTo(withReference.scores[0]!, 4);
    expect(metric.warnings!(stats)).toEqual([]);
  });

  test("reads no reference, if told not to", async () => {
    const { metric, stats } = await measured(mixed, { useReferences: false });
    expect(metric.aggregate(stats)).toBeCloseTo((withoutReference.scores[0]! + withoutReference.scores[3]!) / 2, 4);
    expect(await metric.signature()).toMatch(/^xcomet\|model:local\|sha256:\w{16}\|.*refs:ignored/);
    expect(metric.reads).not.toContain("references");
    expect(xcometMetric().reads).toContain("references");
  });

  test("refuses a wrong option by name", () => {
    expect(() => xcometMetric({ useReferences: "no" as never })).toThrow('"useReferences"');
    expect(() => xcometMetric({ references: true } as never)).toThrow('"references"');
  });
});

test.for(["comet-da", "comet-kiwi"])("%s, which has no tagger, is refused", async (name) => {
  const folder = folderWith();
  writeWithNumerals(name, folder, { ...standInLayout(name), tensors: [] });
  await expect(loadXcomet({ model: folder })).rejects.toThrow("has no XCOMET tagger");
});

test("the default model's licence is said before its download", async () => {
  await mockHub({});
  let said = "";
  await expect(XCOMET_CARD.pull({ onProgress: ({ note }) => (said += note) })).rejects.toThrow("Unbabel/XCOMET-XL");
  expect(said).toContain("non-commercial");
});

test("formula weights fail the published scores and spans", async () => {
  const checks = await XCOMET_CARD.verify({ model });
  expect(checks.map(({ passed }) => passed)).toEqual(Array(10).fill(false));
});
