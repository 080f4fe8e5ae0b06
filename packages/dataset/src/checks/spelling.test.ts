import { expect, test } from "vitest";
import { findMistakes } from "./mistakes.ts";

function warningsOf(reference: string, hypothesis: string | undefined) {
  const samples = [{ id: "0", references: [reference], hypothesis: hypothesis && `${hypothesis}!` }];
  return findMistakes({ name: "", samples }, false).filter(({ code }) => code !== "script-mismatch");
}

const naming = (title: string) => [
  { code: "decomposed-accents", samples: ["0"], message: expect.stringMatching(`^The ${title} `) },
];

// Model-written words: in NFC, and in another spelling.
const SPELLINGS: [string, string, string][] = [
  ...Object.entries({
    Cyrillic: "тёплый чай",
    Greek: "καλημέρα",
    Vietnamese: "học",
    Polish: "książka",
    Arabic: "أنا آسف",
    Tamil: "கொடு",
    Korean: "날씨",
    kana: "がっこう",
  }).map(([name, text]): [string, string, string] => [name, text.normalize("NFC"), text.normalize("NFD")]),
  ["a Hindi nukta", "\u091c\u093c\u0930\u093e", "\u095b\u0930\u093e"],
  ["a Bengali nukta", "\u09b9\u09af\u09bc", "\u09b9\u09df"],
  ["a Hebrew presentation form", "\u05e9\u05c1\u05dd", "\ufb2a\u05dd"],
  ["an Arabic presentation form", "\u0628\u0627\u0628", "\ufe91\ufe8e\ufe8f"],
  ["shadda before its vowel", "\u0631\u0628\u064e\u0651", "\u0631\u0628\u0651\u064e"],
  ["a Thai tone before its vowel", "\u0e17\u0e35\u0e48", "\u0e17\u0e48\u0e35"],
  ["Thai sara am in two parts", "\u0e19\u0e49\u0e33", "\u0e19\u0e49\u0e4d\u0e32"],
  ["Burmese asat before the dot", "\u1004\u1037\u103a", "\u1004\u103a\u1037"],
];

test.for(SPELLINGS)("%s: the side that is not NFC is named", ([, usual, other]) => {
  expect(warningsOf(usual, other)).toMatchObject(naming("hypotheses"));
  expect(warningsOf(other, usual)).toMatchObject(naming("references"));
});

test.for(SPELLINGS)("%s: one spelling on both sides does no harm", ([, usual, other]) => {
  expect(warningsOf(usual, usual)).toEqual([]);
  expect(warningsOf(other, other)).toEqual([]);
});

test("a letter that is not NFC is no fault where the other side does not have it", () => {
  expect(warningsOf("\u095b\u0930\u093e", "\u0925\u094b")).toEqual([]);
  expect(warningsOf("\u0631\u0628\u0651\u064e", undefined)).toEqual([]);
  expect(warningsOf("cafe\u0301 cre\u0300me", "cafe\u0301")).toEqual([]);
});

test("marks that have no composed form are not decomposed", () => {
  expect(warningsOf("замок", "за\u0301мок")).toEqual([]);
});

test("decomposed references are named before there is a transcript to compare", () => {
  expect(warningsOf("чаи\u0306", undefined)).toMatchObject(naming("references"));
});

test("the message shows both spellings", () => {
  expect(warningsOf("чай", "чаи\u0306")[0]!.message).toMatch(
    /"й" as U\+0438 U\+0306 for U\+0439.*convert all texts to NFC/,
  );
});
