// Real translations of the reference data, sentence by sentence, to be joined into talks of any length.
import { readFileSync } from "node:fs";
import { referenceDataPath } from "./paths.ts";

export type Translated = { readonly output: string; readonly reference: string };

export const dataLines = (...path: string[]): string[] =>
  readFileSync(referenceDataPath("data", ...path), "utf8")
    .trimEnd()
    .split("\n");

export function wmtSentences(pair: string, system: string): Translated[] {
  const language = pair.split("-")[1];
  const references = dataLines("wmt22", pair, `ref.A.${language}`);
  const outputs = dataLines("wmt22", pair, `hyp.${system}.${language}`);
  return outputs.map((output, i) => ({ output, reference: references[i]! }));
}

export function loggedSentences(set: string): Translated[] {
  return dataLines(set, "instances.resegmented.jsonl").map((line) => {
    const { prediction, reference } = JSON.parse(line) as { prediction: string; reference: string };
    return { output: prediction, reference };
  });
}
