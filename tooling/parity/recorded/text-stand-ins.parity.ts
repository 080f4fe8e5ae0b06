// The answers of the text models' stand-ins, from their publishers' code.
import { join } from "node:path";
import { test } from "vitest";
import { referenceDataPath, repositoryPath } from "../../paths.ts";
import { askPython } from "../../python.ts";
import { folderWith } from "../../testing/folders.ts";
import { saveByTorch } from "../../testing/saved-by-torch.ts";
import { expandText, type RecordedText } from "../../testing/stand-ins.ts";
import { expectRecorded, readRecording } from "../recording.ts";
import { asking } from "./ask.ts";

type Texts<Text> = Record<"source" | "hypothesis" | "reference", Text>;
type Ids = number[] | Texts<number[]>;
type Answer = { ids: Ids; typeIds?: number[]; score: number; qeIds?: number[]; qeScore?: number };

const countOf = (ids: Ids) =>
  Array.isArray(ids) ? ids.length : Object.fromEntries(Object.entries(ids).map(([side, { length }]) => [side, length]));

async function expectAnswers(name: string, tool: string, run: (folder: string, cases: Texts<string>[]) => Answer[]) {
  const file = `tooling/fixtures/stand-ins/${name}/answers.json`;
  const recorded = readRecording<{ tolerance: number; cases: (Texts<RecordedText> & { name: string })[] }>(file);
  const answers = run(
    await saveByTorch(name, folderWith()),
    recorded.cases.map(({ source, hypothesis, reference }) => ({
      source: expandText(source),
      hypothesis: expandText(hypothesis),
      reference: expandText(reference),
    })),
  );
  const cases = recorded.cases.map(({ name, source, hypothesis, reference }, index) => {
    const { ids, typeIds, qeIds, ...scores } = answers[index]!;
    const isLong = [source, hypothesis, reference].some((text) => typeof text !== "string");
    const tokens = isLong ? { idCount: countOf(ids), qeIdCount: qeIds?.length } : { ids, typeIds, qeIds };
    return { name, source, hypothesis, reference, ...tokens, ...scores };
  });
  const source = `${tool} on transformers 4.30.2, by tooling/parity/recorded/text-stand-ins.parity.ts, float32 on CPU`;
  expectRecorded(file, { ...recorded, source, cases }, { score: recorded.tolerance, qeScore: recorded.tolerance });
}

test.for(["comet-da", "comet-kiwi"])("%s", (name) =>
  expectAnswers(name, "unbabel-comet 2.2.7", (folder, cases) => {
    const segments = cases.map(({ source, hypothesis, reference }) => ({
      src: source,
      mt: hypothesis,
      ref: name === "comet-da" ? reference : undefined,
    }));
    const job = { folder, tokenizer: join(folder, "encoder/tokenizer.json"), segments, withIds: true };
    const script = repositoryPath("tooling/parity/neural-comet.py");
    const [{ scores, ids }] = askPython<[{ scores: number[]; ids: Ids[] }]>("neural", script, [job]);
    return scores.map((score, index) => ({ ids: ids[index]!, score }));
  }),
);

test("bleurt", () =>
  expectAnswers("bleurt", "bleurt-pytorch 0.0.1", (folder, cases) =>
    asking("neural", "text_models.py")("bleurt", { folder, cases }),
  ));

test.for([
  { version: 23, max_input_length: 1024 },
  { version: 24, max_input_length: 1536 },
])("metricx-$version", (settings) =>
  expectAnswers(`metricx-${settings.version}`, "google-research/metricx fc4978e", (folder, cases) => {
    const question = { folder, cases, code: referenceDataPath("data/metricx-code"), ...settings };
    const predict = (qe: boolean) =>
      asking("metricx", "text_models.py")<{ ids: number[]; score: number }[]>("metricx", { ...question, qe });
    const unreferenced = predict(true);
    return predict(false).map((answer, i) => ({
      ...answer,
      qeIds: unreferenced[i]!.ids,
      qeScore: unreferenced[i]!.score,
    }));
  }),
);
