// A band must give the cuts of the whole table, which the other tests hold to the reference tools'.
import { seededRandom } from "@openstbench/core/internal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { minWerEnds } from "./min-wer.ts";
import { softPartners } from "./soft.ts";

type Sentence = readonly string[];
type Cut = (output: readonly string[], sentences: readonly Sentence[], wholeCells: number) => number[];

const PROVEN: Record<string, Cut> = {
  "min-wer": (output, sentences, wholeCells) => minWerEnds(output, sentences, { oldPenalty: false, wholeCells }),
  "min-wer-1.0.1": (output, sentences, wholeCells) => minWerEnds(output, sentences, { oldPenalty: true, wholeCells }),
  "soft by characters": (output, sentences, wholeCells) => softPartners(output, sentences.flat(), "char", wholeCells),
};
const softByWords: Cut = (output, sentences, wholeCells) => softPartners(output, sentences.flat(), "word", wholeCells);

function expectSameCuts(cut: Cut, output: readonly string[], sentences: readonly Sentence[]): void {
  expect(cut(output, sentences, 0)).toEqual(cut(output, sentences, Infinity));
}

test.for(Object.entries(PROVEN))("%s breaks ties in a band as in the whole table", ([, cut]) => {
  const tokens = (maxLength: number) => fc.array(fc.constantFrom("a", "b", "c", ".", "„"), { maxLength, size: "max" });
  const sentences = fc.array(tokens(8), { minLength: 1, maxLength: 30, size: "max" });
  fc.assert(
    fc.property(tokens(130), sentences, (output, sentences) => expectSameCuts(cut, output, sentences)),
    { numRuns: 100, seed: 1 },
  );
});

/** Sentences of words that follow Zipf's law, and a translation of each that keeps about half of them. */
function talkOf(seed: number, length: number, letters = "enisratdhulcgmobwfkzvp") {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const spell = () => Array.from({ length: 2 + below(7) }, () => letters[below(1 + below(letters.length))]).join("");
  const words = Array.from({ length: 3000 }, spell);
  const word = () => words[Math.floor(words.length ** random()) - 1]!;
  const translate = (token: string) => [[], [word()], [`${token}n`], [token, word()]][below(8)] ?? [token];
  const sentences = Array.from({ length }, () => [...Array.from({ length: 3 + below(8) }, word), "."]);
  return { sentences, said: sentences.map((sentence) => sentence.flatMap(translate)) };
}

describe("a band gives the whole table's cuts", () => {
  const { sentences, said } = talkOf(1, 130);
  const [unrelated, foreign] = [talkOf(2, 130).said, talkOf(3, 130, "оеаинтсрвлкмдпуя").said];
  const loop = Array.from({ length: 20 }, () => said[60]!);
  const spliced = (list: readonly Sentence[], at: number, dropped: number, added: readonly Sentence[] = []) => [
    ...list.slice(0, at),
    ...added,
    ...list.slice(at + dropped),
  ];

  test.for<[string, Sentence[], Sentence[]?]>([
    ["a fair translation", said],
    ["a long omission", spliced(said, 50, 20)],
    ["a late start", said.slice(20)],
    ["an early end", said.slice(0, 100)],
    ["a long hallucination", spliced(said, 60, 0, unrelated.slice(0, 20))],
    ["an omission, and a hallucination later", spliced(spliced(said, 70, 0, unrelated.slice(0, 15)), 45, 15)],
    ["a loop in place of a passage", spliced(said, 60, 20, loop)],
    ["a passage said twice", spliced(said, 60, 0, said.slice(40, 60))],
    ["a repeated passage said once", said, spliced(sentences, 60, 0, sentences.slice(40, 60))],
    ["two passages swapped", spliced(said, 40, 30, [...said.slice(55, 70), ...said.slice(40, 55)])],
    ["a passage in another language", spliced(said, 50, 25, foreign.slice(0, 25))],
    ["another language", foreign],
    ["one sentence", said.slice(60, 61)],
    ["no output", []],
  ])("for %s", ([, output, references = sentences]) => {
    for (const cut of [...Object.values(PROVEN), softByWords]) expectSameCuts(cut, output.flat(), references);
  });
});

test("a long output with nothing in common is refused before its table is filled", () => {
  const endless = (word: string) => new Array<string>(142_000).fill(word);
  expect(() => softPartners(endless("a"), endless("b"), "word")).toThrow(
    /too many alignments[\s\S]*split the recording/,
  );
});
