// The resegmenters' cuts and Moses's tokens that the unit tests read. The inputs are kept from each recording.
import { test } from "vitest";
import { repositoryPath } from "../../paths.ts";
import { askPython } from "../../python.ts";
import { expectRecorded, readRecording } from "../recording.ts";

const SCRIPT = repositoryPath("tooling/parity/latency-cuts.py");

type Row = [method: string, unit: string, targetLang: string, hypothesis: string, sentences: string, parts: string];

test("cuts", () => {
  const file = "packages/resegment/src/vectors/cuts.json";
  const recorded = readRecording<{ cases: Row[] }>(file);
  const environmentOf = ([method]: Row) => (method === "min-wer-1.0.1" ? "mweralign-1.0.1" : "long-form");
  const cuts = new Map<Row, string>();
  for (const environment of new Set(recorded.cases.map(environmentOf))) {
    const rows = recorded.cases.filter((row) => environmentOf(row) === environment);
    const questions = rows.map(([method, unit, targetLang, hypothesis, sentences]) => ({
      method,
      unit,
      targetLang: targetLang || undefined,
      hypothesis,
      sentences: sentences.split("|"),
    }));
    const answers = askPython<string[][]>(environment, SCRIPT, questions);
    for (const [index, row] of rows.entries()) cuts.set(row, answers[index]!.join("|"));
  }
  expectRecorded(file, { ...recorded, cases: recorded.cases.map((row) => [...row.slice(0, -1), cuts.get(row)]) });
});

test("Moses's tokens", () => {
  const file = "packages/resegment/src/vectors/moses.json";
  const { source, words, tokens } = readRecording<{ source: string; words: string; tokens: object }>(file);
  const languages = Object.keys(tokens);
  const questions = languages.map((language) => ({ language, words: words.split("|") }));
  const answers = askPython<string[][][]>("long-form", SCRIPT, questions);
  const rows = languages.map((language, i) => [language, answers[i]!.map((word) => word.join(" ")).join("|")]);
  expectRecorded(file, { source, words, tokens: Object.fromEntries(rows) });
});
