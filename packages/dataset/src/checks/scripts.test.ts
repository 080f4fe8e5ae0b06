import { expect, test } from "vitest";
import { findMistakes } from "./mistakes.ts";

// Model-written sentences.
function messagesOf(texts: readonly string[], targetLang: string | undefined): string[] {
  const samples = texts.map((text, index) => ({ id: String(index), references: [text], targetLang }));
  return findMistakes({ name: "", samples }, false).map(({ message }) => message);
}

test.for<[string, string | undefined, string]>([
  ["今天天气很好", undefined, 'no target language is given. Pass targetLang: "zh"'],
  ["今天天气很好", "en", 'the target language is "en". Pass targetLang: "zh"'],
  ["今天天气很好", "ja", 'Pass targetLang: "zh"'],
  ["今天天气很好", "ko", 'Pass targetLang: "zh"'],
  ["今天天气很好", "cn", '"cn" has no tokenizer, so they are cut at spaces. Pass targetLang: "zh"'],
  ["今天天气很好", "wuu", '"wuu" has no tokenizer'],
  ["မႂ်ႇသုင်ၶႃႈ", "shn_Mymr", '"shn_Mymr" has no tokenizer'],
  ["我用 iPhone 和 Windows 工作", "en", 'Pass targetLang: "zh"'],
  ["今日はいい天気ですね", "zh", 'Pass targetLang: "ja"'],
  ["今日はいい天気ですね", "ko", 'Pass targetLang: "ja"'],
  ["오늘 날씨가 좋다", "ja", 'Pass targetLang: "ko"'],
  ["Сегодня тепло", "de", "in Cyrillic script"],
  ["Danas je toplo", "srp_Cyrl", "in Latin script"],
  ["დღეს თბილა", "hy", "in Georgian script"],
  ["It is warm", "Chinese", "in Latin script"],
])("%s does not fit %s", ([text, language, advice]) => {
  expect(messagesOf([text], language)).toEqual([expect.stringContaining(advice)]);
});

test.for<[string, string | undefined]>([
  ["今天天气很好", "cmn_hans_cn"],
  ["今天天氣很好", "Chinese (Traditional)"],
  ["今日天氣幾好", "zh-yue"],
  ["我用 iPhone 和 Windows 工作", "zh-Hans"],
  ["请访问 https://www.example.com/support/downloads/index.html", "zh"],
  ["Microsoft Windows Server Enterprise Edition 很好", "zh"],
  ["他说“ありがとうございます”。", "zh"],
  ["𠮷𠮷𠮷 is ok", "zh"],
  ["東京大学", "jpn_Jpan"],
  ["東京都知事選挙結果発表。".repeat(10), "ja"],
  ["大韓民國은 民主共和國", "kor_Hang"],
  ["大韓民國", "ko"],
  ["He wrote the sign 天 on the board", "en"],
  ["He said ありがとうございます", "en"],
  ["Xi (习近平) met Li (李强).", "en"],
  ["Xi (习近平) met Li (李强).", undefined],
  ["Αθήνα", "de"],
  ["OK", "ru"],
  ["Сегодня тепло", undefined],
  ["Сегодня тепло", "xx"],
  ["Danas je toplo", "sr-Latn"],
  ["Hôm nay trời đẹp", "vi"],
  ["الجو حلو النهارده", "arz_Arab"],
  ["بوگون هوا یخشی", "uz"],
  ["নমস্তে বন্ধু", "san_Beng"],
  ["aaj mausam accha hai", "Hindi (Latin)"],
  ["12 345", "zh"],
  ["……！？", "zh"],
  ["๑๒๓๔๕", "en"],
])("%s fits %s", ([text, language]) => expect(messagesOf([text], language)).toEqual([]));

test("long Latin lines do not outvote short Chinese ones", () => {
  const title = "the complete guide to installing and running the enterprise edition of the server";
  expect(messagesOf(["好的。", title, "谢谢。", title], "zh")).toEqual([]);
});

test("several languages with none stated are asked for a column, not for one flag", () => {
  const texts = ["It is warm.", "今天天气很好。", "Es ist warm.", "我们去公园吧。"];
  expect(messagesOf(texts, undefined)).toEqual([expect.stringMatching(/partly in Han script.*target_lang column/)]);
});

test("each language of a manifest is checked against its own rows, and sources against none", () => {
  const rows = Object.entries({
    en: "It is warm.",
    zh: "今天天气很好。",
    ru: "Сегодня тепло.",
    ja: "いい天気ですね。",
  });
  const samples = rows.map(([id, text]) => ({ id, targetLang: id, source: "오늘 날씨가 좋다", references: [text] }));
  expect(findMistakes({ name: "", samples }, false)).toEqual([]);
});

test("a system with speech and no text has no script to check", () => {
  const samples = [{ id: "0", source: "It is warm.", targetAudio: "0.wav", targetLang: "zh" }];
  expect(findMistakes({ name: "", samples }, false)).toEqual([]);
});

test("where the references fit the language, outputs that do not are blamed on the file", () => {
  const sample = { id: "0", references: ["It is warm."], hypothesis: "今天天气很好。", targetLang: "en" };
  expect(findMistakes({ name: "", samples: [sample] }, false)).toMatchObject([
    { message: expect.stringMatching(/^The hypotheses are in Han script.* Check that the right file was given\.$/) },
  ]);
  const copy = { ...sample, source: sample.hypothesis };
  expect(findMistakes({ name: "", samples: [copy] }, false)).toMatchObject([{ code: "hypothesis-is-source" }]);
});
