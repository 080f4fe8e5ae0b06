// The answers of sacreBLEU and jiwer that the unit tests read.
import { test } from "vitest";
import { expectRecorded, readRecording } from "../recording.ts";
import {
  askOracle,
  BLEU_SETTINGS,
  CHRF_SETTINGS,
  ERROR_RATE_SETTINGS,
  randomSegments,
  repetitiveSegments,
  type Segment,
  sacrebleuScores,
  TER_SETTINGS,
} from "../text-cases.ts";

function expectVectors(folder: string, name: string, tool: string, lists: object): void {
  const source = `${tool}, on model-written text, by tooling/parity/recorded/text.parity.ts`;
  expectRecorded(`packages/${folder}/src/vectors/${name}.json`, { source, ...lists });
}

const SEGMENTS = randomSegments(7, 50);

test.for([
  { metric: "bleu", settings: BLEU_SETTINGS, segments: SEGMENTS },
  { metric: "chrf", settings: CHRF_SETTINGS, segments: SEGMENTS },
  { metric: "ter", settings: TER_SETTINGS, segments: [...SEGMENTS, ...repetitiveSegments(7, 12)] },
])("$metric", ({ metric, settings, segments }) => {
  const cases = sacrebleuScores(metric, settings, segments).map((answer, i) => ({ options: settings[i], ...answer }));
  expectVectors(metric, "sacrebleu", "sacreBLEU 2.6.0", { segments, cases });
});

test("error rates", () => {
  const pairs = SEGMENTS.map(({ hypothesis, references }) => ({ hypothesis, references: references.slice(0, 1) }));
  const errors = askOracle(ERROR_RATE_SETTINGS.map((settings) => ({ ask: "errors", ...settings, segments: pairs })));
  expectVectors("wer", "jiwer", "jiwer 4.0.0: substitutions, deletions, insertions and reference units", {
    segments: pairs,
    cases: ERROR_RATE_SETTINGS.map((settings, i) => ({ ...settings, errors: errors[i] })),
  });
});

const SENTENCES = {
  ja: [
    "すもももももももものうち",
    "東京都に住んでいる田中さんは、毎朝６時半に起きます。",
    "新型のスマートフォンiPhone 15 Proは1,200ドルでした！",
    "　全角の空白と　ﾊﾝｶｸｶﾅ、それに𠮷野家😀。 ",
    "ヴォルフガングシュタインベルガーハウゼンドルフマイスターシャフトさん",
    "二〇二六年十二月に鬱蒼たる魑魅魍魎が跋扈した",
  ],
  ko: [
    "아버지가방에들어가신다",
    "오늘 날씨가 정말 좋아서 공원에 갔습니다.",
    "화학 이외의 것 은 나 도 잘 모른 다",
    "나는 사과 를 먹 었 고 너 는 배 를 먹었다",
    "삼성 Galaxy S24는 1,155,000원입니다ㅋㅋㅋ 😀",
    "大韓民國의 수도는\t서울이다",
  ],
};

test.for(Object.entries(SENTENCES))("tokens of %s", ([language, sentences]) => {
  const texts = [...sentences, "", ...SEGMENTS.map(({ hypothesis }) => hypothesis)];
  const [tokens] = askOracle<string[][]>([{ ask: "tokens", tokenizer: `${language}-mecab`, texts }]);
  expectVectors(`tokenizer-${language}`, "sacrebleu", "sacreBLEU 2.6.0", {
    cases: texts.map((text, i) => ({ text, tokens: tokens![i]!.join(" ") })),
  });
});

test("the two systems of the command line's tests, whose texts are kept from the recording", () => {
  const file = "packages/openstbench/test/vectors/two-systems.json";
  type Recording = Record<"good" | "bad", { lines: string[] }> & {
    source: string;
    references: string[];
    ja: { hypothesis: string; reference: string };
  };
  const { source, references, good, bad, ja } = readRecording<Recording>(file);
  const scoresOf = (metric: string, settings: object[], segments: Segment[]) =>
    sacrebleuScores(metric, settings, segments).map(({ score }) => score);

  function scored({ lines }: { lines: string[] }) {
    const segments = lines.map((hypothesis, i) => ({ hypothesis, references: [references[i]!] }));
    const [bleu, lowercaseBleu] = scoresOf("bleu", [{}, { lowercase: true }], segments);
    const [chrf, withWords] = scoresOf("chrf", [{}, { wordOrder: 2 }], segments);
    const [ter] = scoresOf("ter", [{}], segments);
    return { lines, scores: { bleu, chrf, "chrf++": withWords, ter }, lowercaseBleu };
  }

  const { hypothesis, reference } = ja;
  const tokenizers = [{ tokenizer: "ja-mecab" }, { tokenizer: "char" }];
  const [byWord, char] = scoresOf("bleu", tokenizers, [{ hypothesis, references: [reference] }]);
  const japanese = { hypothesis, reference, "ja-mecab": byWord, char };
  const { lines, scores } = scored(bad);
  expectRecorded(file, { source, references, good: scored(good), bad: { lines, scores }, ja: japanese });
});
