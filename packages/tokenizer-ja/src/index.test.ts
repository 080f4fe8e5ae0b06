import { expect, test } from "vitest";
import { lazyJaTokenizer, loadJaTokenizer } from "./index.ts";
import vectors from "./vectors/sacrebleu.json" with { type: "json" };

test(`agrees with ${vectors.source}`, async () => {
  const { tokenize } = await loadJaTokenizer();
  expect(vectors.cases.map(({ text }) => ({ text, tokens: tokenize(text).join(" ") }))).toEqual(vectors.cases);
});

test("signs as sacreBLEU does, before and after loading", async () => {
  const names = { name: "ja-mecab", signature: "ja-mecab-0.996-IPA" };
  expect(lazyJaTokenizer).toMatchObject(names);
  expect(await loadJaTokenizer()).toMatchObject(names);
});

test("loses no character of a very long line", async () => {
  const text = "東京に行きます。".repeat(5000) + "a".repeat(50_000);
  expect((await loadJaTokenizer()).tokenize(text).join("")).toBe(text);
});
