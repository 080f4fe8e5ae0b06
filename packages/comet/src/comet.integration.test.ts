import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { loadFastTokenizer } from "@openstbench/runtime/internal";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { hubFile } from "../../../tooling/testing/hub.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import { expandText, writeStandIn } from "../../../tooling/testing/stand-ins.ts";
import { DA, KIWI, SHORT_CASES } from "../test/models.ts";
import { loadComet, loadCometKiwi } from "./index.ts";

const XLM_R = "FacebookAI/xlm-roberta-base";

test.for(["tokenizer.json", "sentencepiece.bpe.model"])("XLM-R's %s gives the recorded ids", async (name) => {
  const tokenizer = await loadFastTokenizer(await hubFile(XLM_R, name), "xlm-roberta");
  for (const field of ["source", "hypothesis", "reference"] as const) {
    const pieces = await tokenizer.encode(SHORT_CASES.map((each) => expandText(each[field])));
    expect(pieces.map((ids) => [0, ...ids, 2])).toEqual(SHORT_CASES.map(({ ids }) => ids![field]));
  }
});

test.for([
  { name: "comet-da", answers: DA, load: loadComet },
  { name: "comet-kiwi", answers: KIWI, load: loadCometKiwi },
])("$name gives unbabel-comet's scores from text, long ones included", async ({ name, answers, load }) => {
  const model = folderWith();
  writeStandIn(name, model);
  copyFileSync(await hubFile(XLM_R, "tokenizer.json"), join(model, "encoder/tokenizer.json"));
  const scorer = await load({ model });
  onTestFinished(scorer.close);
  const { scores, warnings } = await scorer.score(
    answers.cases.map(({ source, hypothesis, reference }) => ({
      source: expandText(source),
      hypothesis: expandText(hypothesis),
      references: [expandText(reference)],
    })),
  );
  expectScores(
    scores,
    answers.cases.map(({ score }) => score),
    answers.tolerance,
  );
  const long = answers.cases.flatMap(({ ids }, index) => (ids ? [] : String(index)));
  expect(warnings.find(({ code }) => code === "truncated")?.samples).toEqual(long);
});
