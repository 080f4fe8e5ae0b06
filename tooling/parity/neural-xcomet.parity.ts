// With OPENSTBENCH_RECORD=1 this also rewrites the answers that `pnpm test` holds XCOMET to.

import { readFileSync } from "node:fs";
import { loadXcomet } from "@openstbench/comet";
import type { TranslationSegment } from "@openstbench/runtime";
import { expect, test } from "vitest";
import {
  AWKWARD_SEGMENTS,
  expectXcometAnswers,
  LONG_SEGMENTS,
  withoutReferences,
  writeXcomet,
  type XcometAnswers,
} from "../../packages/comet/test/xcomet.ts";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { hubFile } from "../testing/hub.ts";
import { opened } from "../testing/opened.ts";
import { expectRecorded } from "./recording.ts";

const INVENTED = [...AWKWARD_SEGMENTS, ...LONG_SEGMENTS];
const LINES_PER_LANGUAGE = 500;

/** With the references, and then without. */
async function compare(segments: readonly TranslationSegment[], tokenizerJson?: string): Promise<XcometAnswers[]> {
  const folder = folderWith();
  const tokenizer = writeXcomet(folder, tokenizerJson);
  const sets: (readonly TranslationSegment[])[] = [segments, withoutReferences(segments)];
  const jobs = sets.map((set) => ({
    folder,
    tokenizer,
    withSpans: true,
    segments: set.map(({ source, hypothesis, references }) => ({ src: source, mt: hypothesis, ref: references?.[0] })),
  }));
  const answers = askPython<XcometAnswers[]>("neural", repositoryPath("tooling/parity/neural-comet.py"), jobs);
  const xcomet = await opened(loadXcomet({ model: folder }));
  for (const [index, set] of sets.entries()) {
    const severities = answers[index]!.spans.flat().map(({ severity }) => severity);
    const counts = ["minor", "major", "critical"].map((kind) => severities.filter((each) => each === kind).length);
    console.log(`${set.length} segments: ${counts.join(", ")} minor, major and critical spans`);
    expect(Math.min(...counts)).toBeGreaterThan(0);
    expectXcometAnswers(await xcomet.score(set), answers[index]!);
  }
  return answers;
}

test("invented text, with a small tokenizer", async () => {
  const [withReference, withoutReference] = await compare(INVENTED);
  const source = "unbabel-comet 2.2.7 through tooling/parity/neural-comet.py, on the model and texts of test/xcomet.ts";
  expectRecorded("packages/comet/src/vectors/xcomet.json", { source, withReference, withoutReference }, 1e-5);
});

function wmt22(language: string): TranslationSegment[] {
  const lines = (name: string) =>
    readFileSync(referenceDataPath("data/wmt22", `en-${language}`, name), "utf8").split("\n");
  const [sources, references, outputs] = ["source.en", `ref.A.${language}`, `hyp.Online-B.${language}`].map(lines);
  return Array.from({ length: LINES_PER_LANGUAGE }, (_, index) => 4 * index).map((line) => ({
    source: sources![line]!,
    hypothesis: outputs![line]!,
    references: [references![line]!],
  }));
}

// XLM-R's vocabulary is published in two forms. A word's offsets include the space before it only in the second.
test.for(["split at whitespace", "with its spaces kept"])("WMT22 and invented text, %s", async (form) => {
  const tokenizer = JSON.parse(readFileSync(await hubFile("FacebookAI/xlm-roberta-base", "tokenizer.json"), "utf8"));
  if (form === "with its spaces kept") {
    tokenizer.pre_tokenizer = tokenizer.pre_tokenizer.pretokenizers.at(-1);
    const oneSpace = { type: "Replace", pattern: { Regex: " {2,}" }, content: " " };
    tokenizer.normalizer = { type: "Sequence", normalizers: [tokenizer.normalizer, oneSpace] };
  }
  await compare([...INVENTED, ...["de", "zh", "ja"].flatMap(wmt22)], JSON.stringify(tokenizer));
});
