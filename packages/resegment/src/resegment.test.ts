import { InputError, OptionError } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mosesTokenizer } from "./moses.ts";
import { RESEGMENTERS, type ResegmentOptions, resegment } from "./resegment.ts";
import cuts from "./vectors/cuts.json" with { type: "json" };
import moses from "./vectors/moses.json" with { type: "json" };

const unspaced = (text: string) => text.replace(/\s/g, "");

describe(`agrees with ${cuts.source}`, () => {
  test.for(cuts.cases)("%s by %s (%s): %s", ([method, unit, targetLang, hypothesis, sentences, parts]) => {
    const text = { hypothesis: hypothesis!, sentences: sentences!.split("|") };
    const cut = resegment(text, { method, unit, targetLang } as ResegmentOptions);
    expect(unspaced(cut.parts.join("|"))).toBe(unspaced(parts!));
  });
});

test.for(Object.entries(moses.tokens))(`tokenises %s as ${moses.source}`, ([language, tokens]) => {
  const tokenize = mosesTokenizer(language);
  expect(moses.words.split("|").map((word) => tokenize(word).join(" "))).toEqual(tokens.split("|"));
});

test("the two methods differ on a stray word between sentences", () => {
  const text = {
    hypothesis: "the cats sleep . well dogs bark .",
    sentences: ["the cat sleeps .", "dogs bark loudly ."],
  };
  expect(resegment(text)).toEqual({ parts: ["the cats sleep . well", "dogs bark ."], ends: [21, 33] });
  expect(resegment(text, { method: "soft" }).parts).toEqual(["the cats sleep .", "well dogs bark ."]);
});

test("an opening word that OmniSTEval drops joins the first sentence", () => {
  const text = { hypothesis: "(Applaus) Guten Tag. Danke.", sentences: ["Guten Tag.", "Danke."] };
  expect(resegment(text, { method: "soft", targetLang: "de" }).parts).toEqual(["(Applaus) Guten Tag.", "Danke."]);
});

test.for(RESEGMENTERS)("%s keeps every character, in order, whatever the text", (method) => {
  const text = fc.string({
    unit: fc.constantFrom("a", "b", " ", " ", ".", "\n", "𠮷", "ﬁ", "\u00a0", "\u0001"),
    maxLength: 20,
  });
  const sentences = fc.array(text, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(text, sentences, fc.constantFrom("de", "zh", "ko"), (hypothesis, sentences, targetLang) => {
      const { parts } = resegment({ hypothesis, sentences }, { method, targetLang });
      expect(parts).toHaveLength(sentences.length);
      expect(unspaced(parts.join(""))).toBe(unspaced(hypothesis));
    }),
    { numRuns: 500 },
  );
});

test.for(RESEGMENTERS)("%s finds planted sentences in a long text", (method) => {
  const sentences = Array.from({ length: 400 }, (_, i) => `Satz ${i} hat ${i * i} Wörter .`);
  const parts = sentences.map((sentence, i) => sentence.replace("hat ", ["", "hat nur ", "hatte "][i % 3]!));
  expect(resegment({ hypothesis: parts.join(" "), sentences }, { method }).parts).toEqual(parts);
});

test("refuses an unknown method, no sentences, and a recording beyond the limit", () => {
  expect(() => resegment({ hypothesis: "a", sentences: ["a"] }, { method: "hard" as "soft" })).toThrow(OptionError);
  expect(() => resegment({ hypothesis: "a", sentences: [] })).toThrow(InputError);
  const endless = "字".repeat(500_001);
  expect(() => resegment({ hypothesis: endless, sentences: [endless] }, { unit: "char" })).toThrow("too many to align");
});
