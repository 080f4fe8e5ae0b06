// Model-written sentences. One file, since loading the identifier is slow.
import { InputError, OptionError, type Sample } from "@openstbench/core";
import { isExcusable } from "@openstbench/core/internal";
import { eld } from "eld/small";
import { describe, expect, onTestFinished, test } from "vitest";
import { statsOf } from "../../../tooling/parity/text-expect.ts";
import manifest from "../package.json" with { type: "json" };
import { type OffTargetSegment, offTarget, offTargetMetric } from "./index.ts";
import { scriptOf } from "./languages.ts";

const SAID = {
  en: "The children are playing in the garden behind the old house.",
  de: "Die Kinder spielen im Garten hinter dem alten Haus.",
  nl: "De kinderen spelen in de tuin achter het oude huis.",
  es: "Los niños están jugando en el jardín detrás de la casa vieja.",
  pt: "As crianças estão brincando no jardim atrás da casa velha.",
  cs: "Děti si hrají na zahradě za starým domem a těší se na večeři.",
  sk: "Deti sa hrajú v záhrade za starým domom a tešia sa na večeru.",
  ru: "Дети играют в саду за старым домом и ждут ужина.",
  uk: "Діти граються в саду за старим будинком і чекають на вечерю.",
  ar: "يلعب الأطفال في الحديقة خلف المنزل القديم.",
  fa: "بچه‌ها در باغ پشت خانهٔ قدیمی بازی می‌کنند.",
  hi: "बच्चे पुराने घर के पीछे बगीचे में खेल रहे हैं।",
  zh: "孩子们正在老房子后面的花园里玩耍。",
  ja: "子供たちは古い家の裏の庭で遊んでいます。",
  ko: "아이들이 오래된 집 뒤의 정원에서 놀고 있습니다.",
  th: "เด็กๆ กำลังเล่นอยู่ในสวนหลังบ้านเก่า",
};
const INDONESIAN = "Anak-anak sedang bermain di kebun di belakang rumah tua itu.";
const SERBIAN = {
  latin: "Deca se igraju u bašti iza stare kuće i čekaju večeru.",
  cyrillic: "Деца се играју у башти иза старе куће и чекају вечеру.",
};

/** The language that makes an output off target, `on`, or the code of its skip. */
async function verdictOn(given: string | OffTargetSegment, targetLang: string): Promise<string> {
  const segment = typeof given === "string" ? { hypothesis: given } : given;
  const verdict = (await offTarget([segment], { targetLang })).segments[0]!;
  if ("skipped" in verdict) return verdict.skipped;
  return verdict.isOffTarget ? verdict.language : "on";
}

test.for(Object.keys(SAID))("only %s is on target for it, and the others are named", async (targetLang) => {
  const verdicts = await Promise.all(Object.values(SAID).map((text) => verdictOn(text, targetLang)));
  expect(verdicts).toEqual(Object.keys(SAID).map((language) => (language === targetLang ? "on" : language)));
});

test.for<[string, string, string, string]>([
  ["a long text, by all of it", `${SAID.en} `.repeat(8) + `${SAID.de} `.repeat(40), "en", "de"],
  ["the same, for its main language", `${SAID.en} `.repeat(8) + `${SAID.de} `.repeat(40), "de", "on"],
  ["an address", "Mehr dazu auf https://example.com/the-latest-news-about-the-weather-this-week", "de", "on"],
  ["an address with no space", "详情请看https://example.com/the-latest-news-about-the-weather。", "zh", "on"],
  ["markup", '<font color="yellow" face="the brightest one">Wir sehen uns morgen</font>', "de", "on"],
  ["Latin names", "我在用 Microsoft Windows Server Enterprise Edition 工作。", "zh", "on"],
  ["a Chinese name", "The museum (故宫) is closed this week.", "en", "on"],
  ["capitals", SAID.en.toUpperCase(), "zh", "en"],
  ["decomposed letters", SAID.ko.normalize("NFD"), "ko", "on"],
  ["a Japanese headline with no kana", "東京都知事選挙結果発表", "ja", "on"],
  ["Traditional Chinese", "孩子們正在老房子後面的花園裡玩耍，等著媽媽叫他們吃晚飯。", "ja", "zh"],
  ["the same, for Chinese", "孩子們正在老房子後面的花園裡玩耍。", "zho_Hant", "on"],
  ["a script that eld lacks", "ក្មេងៗកំពុងលេងនៅក្នុងសួនច្បារ", "th", "und"],
  ["Indonesian", INDONESIAN, "Indonesian", "on"],
  ["English for Indonesian", SAID.en, "id", "en"],
  ["Bokmål", "Barna leker i hagen bak det gamle huset.", "nob_Latn", "on"],
  ["Serbian in Latin", SERBIAN.latin, "sr", "on"],
  ["Serbian in Cyrillic", SERBIAN.cyrillic, "sr", "on"],
  ["Serbian in the wrong script", SERBIAN.cyrillic, "sr-Latn", "sr-Cyrl"],
])("judges %s", async ([, text, targetLang, verdict]) => expect(await verdictOn(text, targetLang)).toBe(verdict));

describe("a copy of the source", () => {
  const source = "Tento program je velmi dobrý a nový.";
  const reference = "Tento program je veľmi dobrý a úplne nový, povedal nám.";

  test("is caught where the identifier alone would let it pass", async () => {
    expect(await verdictOn(source, "sk")).toBe("on");
    expect(await verdictOn({ hypothesis: source.toLowerCase(), source, sourceLang: "ces" }, "sk")).toBe("cs");
    expect(await verdictOn({ hypothesis: source, source, reference }, "sk")).toMatch(/^(cs|und)$/);
  });

  test("is right where the reference is one too, or the source is in the target language", async () => {
    expect(await verdictOn({ hypothesis: source, source, sourceLang: "cs", reference: source }, "sk")).toBe("on");
    expect(await verdictOn({ hypothesis: SAID.de, source: SAID.de }, "de")).toBe("on");
  });
});

test.for<[string, string, Omit<OffTargetSegment, "hypothesis">]>([
  ["short-segment", "de", { reference: "Danke schön.", source: SAID.en }],
  ["short-segment", "de", { source: "Call 0800 123 456 789 or see www.example.com" }],
  ["unidentified-reference", "de", { reference: SAID.en }],
  ["unidentifiable-language", "sw", {}],
  ["unidentifiable-language", "yue", {}],
  ["unidentifiable-language", "hi-Latn", {}],
  ["unidentifiable-language", "nb", { sourceLang: "da" }],
  ["unidentifiable-language", "ms", { source: INDONESIAN }],
])("%s in %s is the test set's doing, whatever the output: %o", async ([code, targetLang, known]) => {
  for (const hypothesis of [SAID.de, SAID.en, ""]) {
    expect(await verdictOn({ ...known, hypothesis }, targetLang)).toBe(code);
  }
  expect(isExcusable(code)).toBe(true);
});

describe("no system gains by saying little", () => {
  const metric = offTargetMetric({ targetLang: "de" });
  const countsAs = (sample: Omit<Sample, "id">) => metric.aggregate([metric.missing!({ id: "1", ...sample })]);

  test.for(["", "Ja.", "12345 67890", "</s>"])(
    "%j counts as off target where a sentence is due",
    async (hypothesis) => {
      const segments = [hypothesis, SAID.de].map((text) => ({ hypothesis: text, reference: SAID.de }));
      const result = await offTarget(segments, { targetLang: "de" });
      expect(result).toMatchObject({ score: 0.5, segments: [{ skipped: "short-output" }, {}], languages: { de: 1 } });
      expect(isExcusable("short-output")).toBe(false);
      expect(countsAs({ hypothesis, references: [SAID.de] })).toBe(1);
    },
  );

  test("with nothing to show what is due, a short output is left uncounted, and none is still off target", async () => {
    expect([countsAs({ hypothesis: "Ja." }), countsAs({ hypothesis: "." }), countsAs({})]).toEqual([null, 1, 1]);
    const result = await offTarget([{ hypothesis: "Ja." }, { hypothesis: SAID.de }], { targetLang: "de" });
    expect(result).toMatchObject({ score: 0, warnings: [{ message: expect.stringContaining("only 1 of 2") }] });
  });
});

test("the metric counts the languages, and names that of an off-target output", async () => {
  const metric = offTargetMetric({ targetLang: "German" });
  const stats = await statsOf(
    metric,
    [SAID.en, SAID.de, SAID.de, SAID.de].map((hypothesis) => ({ hypothesis })),
  );
  expect(metric.aggregate(stats)).toBe(0.25);
  expect(metric.details!(stats)).toEqual({ languages: { de: 3, en: 1 } });
  expect(stats.flatMap(metric.findings!)).toEqual([{ kind: "wrong language", text: "en" }]);
  expect(await metric.signature()).toBe(
    `off-target|lang:de|script:latin|lid:eld-${manifest.dependencies.eld}-small|rev:1`,
  );
});

test("a sample's own script counts, and neighbours that pass for the target bring a warning", async () => {
  const metric = offTargetMetric({ targetLang: "sr-Latn" });
  const samples = ["sr-Latn", "sr-Cyrl"].map((targetLang) => ({ targetLang, hypothesis: SERBIAN.cyrillic }));
  expect(await statsOf(metric, samples)).toMatchObject([{ offTarget: 1 }, { offTarget: 0 }]);
  expect(metric.warnings!([])).toMatchObject([{ message: expect.stringContaining("sr from bs or hr") }]);
});

test("every language of eld has its script, and a program's own settings of eld move nothing", async () => {
  expect(Object.values(eld.info().Languages).filter((code) => scriptOf(code) === undefined)).toEqual([]);
  eld.setLanguageSubset(["de"]);
  onTestFinished(() => void eld.setLanguageSubset(false));
  expect(await verdictOn(SAID.en, "de")).toBe("en");
});

test("no target language, an unknown option and what is no text are refused", async () => {
  await expect(offTargetMetric().check!()).rejects.toThrow(/needs the language/);
  await expect(offTarget([{ hypothesis: "a" }], { targetLang: " " })).rejects.toThrow(OptionError);
  expect(() => offTargetMetric({ lang: "de" } as object)).toThrow(/no option "lang"/);
  for (const segments of [[], [SAID.de], [{ hypothesis: "a", source: 1 }], [{ hypothesis: "a", references: [1] }]]) {
    await expect(offTarget(segments as never, { targetLang: "de" })).rejects.toThrow(InputError);
  }
});

test("a short answer in kana is Japanese", async () => {
  const segments = [{ source: "Thank you very much, everyone.", hypothesis: "どうもありがとう。" }];
  expect((await offTarget(segments, { targetLang: "ja" })).score).toBe(0);
});
