import { expect, test } from "vitest";
import { normalizeAsWhisper } from "../index.ts";
import vectors from "../vectors/whisper.json" with { type: "json" };

test(`agrees with ${vectors.source}`, () => {
  const ours = vectors.cases.map(([text]) => [text, normalizeAsWhisper(text!, "en"), normalizeAsWhisper(text!, "de")]);
  expect(ours).toEqual(vectors.cases);
});

test("English is known by any of its codes, and no language gets the basic normaliser", () => {
  const forms = ["en-GB", "eng_Latn", "English", undefined].map((language) => normalizeAsWhisper("Two", language));
  expect(forms).toEqual(["2", "2", "2", "two"]);
});

test("a number that is too long for Python stays as it is", () => {
  const digits = "7".repeat(5000);
  expect(normalizeAsWhisper(`${digits} hundred`, "en")).toBe(`${digits} 100`);
});

test("a text of over half a million characters goes in pieces, and loses no word", () => {
  expect(normalizeAsWhisper(`${"Word ".repeat(100_001)}end`)).toBe(`${"word ".repeat(100_001)}end`);
});

test("what is not a text or a language is refused", () => {
  expect(() => normalizeAsWhisper(["a"] as never)).toThrow("got no text");
  expect(() => normalizeAsWhisper("a", { language: "en" } as never)).toThrow("a language code");
});
