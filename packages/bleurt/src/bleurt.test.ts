import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSentencePiece } from "@openstbench/runtime/internal";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { saveSafetensors } from "../../../tooling/testing/checkpoints.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { expectScores } from "../../../tooling/testing/scores.ts";
import {
  expandText,
  type RecordedText,
  standIn,
  standInAnswers,
  standInLayout,
  standInTensors,
  writeStandIn,
} from "../../../tooling/testing/stand-ins.ts";
import { BLEURT_CARD, bleurtMetric, loadBleurt } from "./index.ts";
import { pairSequence } from "./input.ts";
import { SPECIAL_TOKENS } from "./model.ts";

type Case = {
  hypothesis: RecordedText;
  reference: RecordedText;
  ids?: number[];
  typeIds?: number[];
  idCount?: number;
  score: number;
};

const { cases, tolerance } = standInAnswers<{ cases: Case[]; tolerance: number }>("bleurt");
const segments = cases.map((each) => ({
  hypothesis: expandText(each.hypothesis),
  references: [expandText(each.reference)],
}));
const expected = cases.map(({ score }) => score);

async function load(model = standIn("bleurt").folder) {
  const bleurt = await loadBleurt({ model });
  onTestFinished(bleurt.close);
  return bleurt;
}

describe("agrees with bleurt-pytorch 0.0.1", () => {
  test("on token ids and types", async () => {
    const tokenizer = await loadSentencePiece(join(standIn("bleurt").folder, "spm.model"), SPECIAL_TOKENS);
    const marks = { start: tokenizer.idOf("[CLS]"), separator: tokenizer.idOf("[SEP]") };
    for (const [index, { ids, typeIds, idCount }] of cases.entries()) {
      const [reference, hypothesis] = await tokenizer.encode([
        segments[index]!.references[0]!,
        segments[index]!.hypothesis,
      ]);
      const sequence = pairSequence(reference!, hypothesis!, marks);
      if (ids) expect(sequence).toEqual({ ids, types: typeIds, truncated: false });
      else expect(sequence.ids).toHaveLength(idCount!);
    }
  });

  test("on scores, together and one at a time", async () => {
    const bleurt = await load();
    const { scores, warnings } = await bleurt.score(segments);
    expectScores(scores, expected, tolerance);
    expect(warnings).toMatchObject([
      { code: "truncated", samples: cases.flatMap(({ ids }, index) => (ids ? [] : String(index))) },
    ]);
    const alone = await Promise.all(segments.map(async (segment) => (await bleurt.score([segment])).score!));
    expectScores(alone, expected, tolerance);
  });

  test("from safetensors", async () => {
    const folder = folderWith();
    writeStandIn("bleurt", folder);
    writeFileSync(join(folder, "pytorch_model.bin"), "");
    saveSafetensors(join(folder, "model.safetensors"), standInTensors(standInLayout("bleurt")));
    expectScores((await (await load(folder)).score(segments)).scores, expected, tolerance);
  });
});

test("the cut equals taking one piece at a time from the longer text", () => {
  const length = fc.integer({ min: 0, max: 700 });
  fc.assert(
    fc.property(length, length, (referenceLength, hypothesisLength) => {
      const kept = [referenceLength, hypothesisLength] as [number, number];
      while (kept[0] + kept[1] > 509) kept[kept[0] > kept[1] ? 0 : 1]--;
      const { ids } = pairSequence(Array(referenceLength).fill(5), Array(hypothesisLength).fill(6), {
        start: 0,
        separator: 1,
      });
      expect([5, 6].map((piece) => ids.filter((id) => id === piece).length)).toEqual(kept);
    }),
  );
});

test("the metric needs no source, and loads again after it is closed", async () => {
  const metric = bleurtMetric({ model: standIn("bleurt").file });
  for (let round = 0; round < 2; round++) {
    expect(await metric.measure([{ id: "1", ...segments[0]! }])).toEqual([{ stats: expect.closeTo(expected[0]!, 4) }]);
    await metric.close?.();
  }
});

test.for([
  {
    file: "config.json",
    from: '"num_hidden_layers": 4',
    to: '"num_hidden_layers": 3',
    message: "it has 4 layers, but",
  },
  {
    file: "config.json",
    from: '"intermediate_size": 256',
    to: '"intermediate_size": 128',
    message: "has shape [256, 96], not [128, 96]",
  },
  { file: "config.json", from: '"gelu"', to: '"relu"', message: '"hidden_act" is "relu"' },
  { file: "spm.model", from: /^.*$/s, to: "<html>Not found</html>", message: "SentencePiece model" },
])("a wrong $file is refused: $message", async ({ file, from, to, message }) => {
  const folder = folderWith();
  writeStandIn("bleurt", folder);
  writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(from, to));
  await expect(load(folder)).rejects.toThrow(message);
});

test("formula weights fail the published answers", async () => {
  const checks = await BLEURT_CARD.verify({ model: standIn("bleurt").folder });
  expect(checks).toMatchObject([{ expected: 0.99905097, passed: false }, { passed: false }]);
});
