import { afterEach, expect, test } from "vitest";
import { optionWord, spellOptions } from "./option-words.ts";

afterEach(() => spellOptions({}));

const wordsNow = () => [
  optionWord("targetLang"),
  optionWord("targetLang", "de"),
  optionWord("pairInOrder", true),
  optionWord("models", ["asr:ja", "--my model"]),
  optionWord("keepSilence", true, "as in code"),
];

test("an option is spelled as in code, as a flag, or as a front end's key", () => {
  const model = 'models: { "asr:ja": "--my model" }';
  expect(wordsNow()).toEqual(['"targetLang"', 'targetLang: "de"', "pairInOrder: true", model, "as in code"]);

  const flags = { targetLang: "--to", pairInOrder: "--in-order", models: "--model", keepSilence: "--keep" };
  spellOptions(flags);
  expect(wordsNow()).toEqual(["--to", "--to de", "--in-order", "--model asr:ja=--my model", "--keep"]);

  spellOptions({ ...flags, targetLang: "target_lang" });
  expect(wordsNow().slice(0, 3)).toEqual(["target_lang", 'target_lang: "de"', "--in-order"]);
});
