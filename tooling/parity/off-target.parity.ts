// The off-target share where the answer is known: references are in the target language, and sources are not.
// It prints the table of the package's README.
import { readdirSync } from "node:fs";
import { type OffTargetSegment, offTarget } from "@openstbench/off-target";
import { expect, test } from "vitest";
import { referenceDataPath } from "../paths.ts";
import { dataLines } from "./text-cases.ts";

const SETS = [
  { folder: "wmt22/en-de", language: "de", reference: "ref.A.de" },
  { folder: "wmt22/en-ja", language: "ja", reference: "ref.A.ja" },
  { folder: "wmt22/en-zh", language: "zh", reference: "ref.A.zh" },
  { folder: "flores-ko-th/en-ko", language: "ko", reference: "ref.ko" },
  { folder: "flores-ko-th/en-th", language: "th", reference: "ref.th" },
].map((set) => ({
  ...set,
  sources: dataLines(set.folder, "source.en"),
  references: dataLines(set.folder, set.reference),
}));

const percent = (share: number) => `${(100 * share).toFixed(2)} %`;

/** `right` and `wrong` take turns as the output. The third text only says which lines are long enough. */
async function measure(name: string, targetLang: string, right: readonly string[], wrong: readonly string[]) {
  const scored = (segment: (line: number) => OffTargetSegment) =>
    offTarget(
      right.map((_, line) => segment(line)),
      { targetLang },
    );
  // No output is given beside itself, which would settle the matter with no identifier.
  const honest = await scored((line) => ({ hypothesis: right[line]!, source: wrong[line]! }));
  const foreign = await scored((line) => ({ hypothesis: wrong[line]!, reference: right[line]! }));
  const copied = await scored((line) => ({ hypothesis: wrong[line]!, source: wrong[line]!, reference: right[line]! }));
  const skipped = foreign.segments.filter((it) => "skipped" in it && it.skipped !== "short-output").length;
  const shares = [honest.score!, 1 - foreign.score!, skipped / right.length];
  console.log(`| ${name} | ${shares.map(percent).join(" | ")} |`);
  expect(honest.score).toBeLessThan(0.01);
  expect(foreign.score).toBeGreaterThan(0.99);
  expect(copied.score).toBeGreaterThanOrEqual(foreign.score!);
}

test.for(SETS)("$folder, both ways", async ({ language, sources, references }) => {
  await measure(`en to ${language}`, language, references, sources);
  await measure(`${language} to en`, "en", sources, references);
});

test("Chinese and Japanese, which share characters", async () => {
  const [ja, zh] = ["ja", "zh"].map((language) => SETS.find((set) => set.language === language)!.references);
  await measure("zh to ja", "ja", ja!, zh!);
  await measure("ja to zh", "zh", zh!, ja!);
});

test.for(SETS)("the systems of $folder are on target", async ({ folder, language, sources, references }) => {
  for (const file of readdirSync(referenceDataPath("data", folder)).filter((name) => name.startsWith("hyp."))) {
    const segments = dataLines(folder, file).map((hypothesis, line) => ({
      hypothesis,
      source: sources[line]!,
      reference: references[line]!,
    }));
    expect((await offTarget(segments, { targetLang: language })).score, file).toBeLessThan(0.01);
  }
});
