import { expect, test } from "vitest";
import { lazyKoTokenizer, loadKoTokenizer } from "./index.ts";
import vectors from "./vectors/sacrebleu.json" with { type: "json" };

test(`agrees with ${vectors.source}`, async () => {
  const { tokenize } = await loadKoTokenizer();
  expect(vectors.cases.map(({ text }) => ({ text, tokens: tokenize(text).join(" ") }))).toEqual(vectors.cases);
});

test("signs as sacreBLEU does, before and after loading", async () => {
  const names = { name: "ko-mecab", signature: "ko-mecab-0.996/ko-0.9.2-KO" };
  expect(lazyKoTokenizer).toMatchObject(names);
  expect(await loadKoTokenizer()).toMatchObject(names);
});

test("loses no character of a very long line", async () => {
  const text = "서울에갑니다.".repeat(5000) + "a".repeat(50_000);
  expect((await loadKoTokenizer()).tokenize(text).join("")).toBe(text);
});
