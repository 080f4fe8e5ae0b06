import { expect, test } from "vitest";
import { directionOf, languageTag } from "./direction.ts";
import { hitsIn, termsOf } from "./search.ts";
import { type Span, wordingOf, wordsNotIn } from "./words.ts";

const textsAt = (text: string, spans: readonly Span[]) => spans.map((span) => text.slice(...span));

test.for([
  ["At seven the train leaves.", ["The train leaves at seven."], []],
  ["It goes off at seven", ["It leaves at seven", "It goes at seven"], ["off"]],
  ["don’t pay 15", ["Don't pay 1.5"], ["15"]],
  ["東京に行く", ["東京都に来る"], ["行く"]],
  ["anything", [], []],
] as const)("of %j, against %j, are marked %j", ([text, references, marked]) => {
  expect(textsAt(text, wordsNotIn(wordingOf(text), references.map(wordingOf)))).toEqual(marked);
});

test.for([
  ["17", "17, 170, 217 and talk_17", ["17", "17"]],
  ["office abc", "The Oﬃce of ＡＢＣ", ["Oﬃce", "ＡＢＣ"]],
  ["café", "İ cafe\u0301", ["cafe\u0301"]],
  ["οδός", "ΟΔΌΣ", ["ΟΔΌΣ"]],
  ["(a.", "(a. (ab", ["(a."]],
] as const)("the search %j finds in %j", ([query, text, hits]) => {
  expect(textsAt(text, hitsIn(text, termsOf(query)))).toEqual(hits);
});

test.for([
  ["Microsoft Research Asia شركة", "ar", "rtl"],
  ["Google היא חברה גדולה", undefined, "rtl"],
  ["محمد is at home", "en", "ltr"],
  ["It was left in English", "ar", "ltr"],
] as const)("%j, in the language %s, runs %s", ([text, language, direction]) => {
  expect(directionOf(text, language)).toBe(direction);
});

test("a language gets the tag that browsers know, or none", () => {
  expect(["German", "zho_Hant", "pt-BR", "xyz", undefined].map(languageTag)).toEqual([
    "de",
    "zh-Hant",
    "pt-BR",
    "",
    "",
  ]);
});
