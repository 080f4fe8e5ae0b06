// With OPENSTBENCH_RECORD=1 this also rewrites the answers that `pnpm test` holds the variants to.

import { loadComet, loadCometKiwi } from "@openstbench/comet";
import { expect, test } from "vitest";
import { DA, SHORT_CASES, SPELT_SEGMENTS, VARIANTS, writeVariant } from "../../packages/comet/test/models.ts";
import { repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { hubFile } from "../testing/hub.ts";
import { expectScores } from "../testing/scores.ts";
import { expectRecorded } from "./recording.ts";

test("every kind of COMET checkpoint scores as in unbabel-comet", async () => {
  const tokenizer = await hubFile("FacebookAI/xlm-roberta-base", "tokenizer.json");
  const names = Object.keys(VARIANTS) as (keyof typeof VARIANTS)[];
  const jobs = names.map((name) => {
    const folder = folderWith();
    writeVariant(name, folder);
    const segments = SHORT_CASES.map(({ source, hypothesis, reference }) => ({
      src: source,
      mt: hypothesis,
      ref: VARIANTS[name].references ? reference : undefined,
    }));
    return { folder, tokenizer, segments };
  });
  const answers = askPython<number[][]>("neural", repositoryPath("tooling/parity/neural-comet.py"), jobs);

  const source =
    "unbabel-comet 2.2.7 through tooling/parity/neural-comet.py, on the variants and short cases of test/models.ts";
  const scores = Object.fromEntries(names.map((name, index) => [name, answers[index]]));
  expectRecorded("packages/comet/src/vectors/variants.json", { source, scores }, { scores: DA.tolerance });
  for (const [index, name] of names.entries()) {
    const scorer = await (VARIANTS[name].references ? loadComet : loadCometKiwi)({ model: jobs[index]!.folder });
    expect(new Set(answers[index]).size, name).toBeGreaterThan(SHORT_CASES.length / 2);
    expectScores((await scorer.score(SPELT_SEGMENTS)).scores, answers[index]!, DA.tolerance);
    await scorer.close();
  }
});
