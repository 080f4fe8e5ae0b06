import { expect, test } from "vitest";
import { type DatasetInputs, loadSystems } from "../index.ts";

// Model-written sentences.
const REFERENCES = [
  "The train to Lyon leaves at seven.",
  "My sister bought a yellow bicycle.",
  "Nobody knew where the keys were.",
  "It rained heavily all weekend.",
  "Please close the kitchen window.",
  "Our neighbours grow tomatoes.",
  "This museum opened last spring.",
  "Children should sleep ten hours.",
];
const OUTPUTS = REFERENCES.map((sentence) => `Well, ${sentence}`);

async function warningsOf(hypotheses: string[], more: DatasetInputs = {}) {
  return (await loadSystems({ references: [REFERENCES], hypotheses: [{ input: hypotheses }], ...more })).warnings;
}

test("sound input has no warning", async () => {
  expect(await warningsOf(OUTPUTS, { targetLang: "en" })).toEqual([]);
});

test.for<[string, string[], DatasetInputs?]>([
  ["hypothesis-is-reference", REFERENCES],
  ["hypothesis-is-source", OUTPUTS, { source: OUTPUTS }],
  ["tokenised-text", OUTPUTS.map((text) => text.replace(/[,.]/g, " $&"))],
  ["tokenised-text", OUTPUTS.map((text) => text.replace("Well", "We@@ ll"))],
  ["control-characters", OUTPUTS.with(2, "\x1b[32mNobody\x1b[0m")],
  ["decomposed-accents", OUTPUTS.with(2, "cafe\u0301")],
  ["garbled-text", OUTPUTS.with(2, "cafÃ©")],
  ["html-entities", OUTPUTS.with(2, "&quot;Nobody&quot;")],
  ["spreadsheet-error", OUTPUTS.with(2, "#NAME?")],
])("%s", async ([code, hypotheses, more]) => {
  expect(await warningsOf(hypotheses, more)).toMatchObject([{ code }]);
});

test("a lost line and an extra one are found where they happened", async () => {
  const [lost] = await warningsOf([...OUTPUTS.toSpliced(2, 1), "Goodbye."]);
  expect(lost!.message).toMatch(/shifted from about line 3 .* a missing line/);
  const [extra] = await warningsOf(["hypothesis", ...OUTPUTS.slice(0, -1)]);
  expect(extra!.message).toMatch(/shifted from about line 2 .* an extra line/);
});

test.for([
  ["今天天气很好", undefined, "Pass --target-lang zh"],
  ["今天天气很好", "en", "Pass --target-lang zh"],
  ["今天天气很好", "cn", "Pass --target-lang zh"],
  ["今日はいい天気ですね", "zh", "Pass --target-lang ja"],
  ["오늘 날씨가 좋다", "ja", "Pass --target-lang ko"],
  ["Сегодня тепло", "de", "in Cyrillic script"],
  ["It is warm", "Chinese", "in Latin script"],
  ["我用 iPhone 和 Windows 工作", "zh-Hans", undefined],
  ["東京大学", "ja", undefined],
  ["Сегодня тепло", undefined, undefined],
  ["Danas je toplo", "sr-Latn", undefined],
  ["Hôm nay trời đẹp", "vi", undefined],
  ["He wrote the sign 天 on the board", "en", undefined],
  ["12 345", "zh", undefined],
])("%s with the language %s", async ([text, targetLang, advice]) => {
  const { warnings } = await loadSystems({ references: [[text]], targetLang });
  expect(warnings.map(({ message }) => message)).toEqual(advice === undefined ? [] : [expect.stringContaining(advice)]);
});

test("with several systems a warning names the one at fault", async () => {
  const { warnings } = await loadSystems({
    references: [REFERENCES],
    hypotheses: [
      { name: "good", input: OUTPUTS },
      { name: "copy", input: REFERENCES },
    ],
  });
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('8 of 8 hypotheses of "copy"')]);
});
