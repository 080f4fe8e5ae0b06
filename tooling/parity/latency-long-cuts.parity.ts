// Talks long enough for a band, damaged as systems damage them: the band must give the cuts of the whole table.
import { describe, expect, test } from "vitest";
import { minWerEnds } from "../../packages/resegment/src/min-wer.ts";
import { mosesTokenizer } from "../../packages/resegment/src/moses.ts";
import { WHOLE_CELLS } from "../../packages/resegment/src/search.ts";
import { softPartners } from "../../packages/resegment/src/soft.ts";
import { dataLines, loggedSentences, wmtSentences } from "../long-talks.ts";

const moses = mosesTokenizer("de");
const TOKENS_OF = {
  word: (text: string) => text.toLowerCase().split(/\s+/).flatMap(moses),
  char: (text: string) => [...text.replace(/\s/g, "")],
};

describe.for([
  { name: "German", unit: "word", length: 600, read: () => loggedSentences("simulstream-longform-mustc") },
  { name: "Chinese", unit: "char", length: 320, read: () => wmtSentences("en-zh", "Online-B") },
  { name: "Japanese", unit: "char", length: 240, read: () => wmtSentences("en-ja", "NT5") },
] as const)("$name", ({ unit, length, read }) => {
  const all = read();
  const references = all.slice(0, length).map(({ reference }) => reference);
  const said = all.slice(0, length).map(({ output }) => output);
  const unrelated = all.slice(-length).map(({ output }) => output);
  const english = dataLines("wmt22/en-de/source.en").slice(0, length);
  const [at, passage] = [length / 2, length / 8];
  const loop = new Array<string>(2 * passage).fill(said[at]!);
  const [before, after] = [said.slice(at - passage, at), said.slice(at, at + passage)];
  const invented = unrelated.slice(0, passage);

  test.for<[string, string[], string[]?]>([
    ["as it was translated", said],
    ["with a long omission", said.toSpliced(at, 2 * passage)],
    ["with a late start", said.slice(passage)],
    ["with an early end", said.slice(0, at + passage)],
    ["with a long hallucination", said.toSpliced(at, 0, ...invented)],
    ["with an omission, and a hallucination later", said.toSpliced(at, 0, ...invented).toSpliced(passage, passage)],
    ["with a loop", said.toSpliced(at, 0, ...loop)],
    ["with a loop in place of a passage", said.toSpliced(at, passage, ...loop)],
    ["with a passage said twice", said.toSpliced(at, 0, ...before)],
    ["with a repeated passage said once", said, references.toSpliced(at, 0, ...references.slice(at - passage, at))],
    ["with two passages swapped", said.toSpliced(at - passage, 2 * passage, ...after, ...before)],
    ["with a passage in English", said.toSpliced(at, passage, ...english.slice(at, at + passage))],
    ["all in English", english],
    ["with another talk's output", unrelated],
  ])("%s", ([, output, sentences = references]) => {
    const [tokens, bySentence] = [output.flatMap(TOKENS_OF[unit]), sentences.map(TOKENS_OF[unit])];
    expect(tokens.length * bySentence.flat().length).toBeGreaterThan(WHOLE_CELLS);
    const cuts = (wholeCells: number) => [
      softPartners(tokens, bySentence.flat(), unit, wholeCells),
      ...[false, true].map((oldPenalty) => minWerEnds(tokens, bySentence, { oldPenalty, wholeCells })),
    ];
    expect(cuts(WHOLE_CELLS)).toEqual(cuts(Infinity));
  });
});
