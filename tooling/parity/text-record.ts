// Rewrites the reference tools' answers that the text packages' unit tests read. From `tooling/`:
//   node --conditions=@openstbench/source --import tsx parity/text-record.ts
import { mkdirSync, writeFileSync } from "node:fs";
import { repositoryPath } from "../paths.ts";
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
} from "./text-cases.ts";

function record(folder: string, name: string, tool: string, lists: Record<string, readonly unknown[]>): void {
  const source = JSON.stringify(`${tool}, on model-written text, by tooling/parity/text-record.ts`);
  const fields = Object.entries(lists).map(
    ([key, rows]) => `"${key}": [\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]`,
  );
  const vectors = repositoryPath("packages", folder, "src/vectors");
  mkdirSync(vectors, { recursive: true });
  writeFileSync(`${vectors}/${name}.json`, `{"source": ${source},\n${fields.join(",\n")}}\n`);
}

function recordScores(metric: string, settings: readonly object[], segments: readonly Segment[]): void {
  const cases = sacrebleuScores(metric, settings, segments).map((answer, i) => ({ options: settings[i], ...answer }));
  record(metric, "sacrebleu", "sacreBLEU 2.6.0", { segments, cases });
}

const segments = randomSegments(7, 50);
recordScores("bleu", BLEU_SETTINGS, segments);
recordScores("chrf", CHRF_SETTINGS, segments);
recordScores("ter", TER_SETTINGS, [...segments, ...repetitiveSegments(7, 12)]);

const pairs = segments.map(({ hypothesis, references }) => ({ hypothesis, references: references.slice(0, 1) }));
const errors = askOracle(ERROR_RATE_SETTINGS.map((settings) => ({ ask: "errors", ...settings, segments: pairs })));
record("wer", "jiwer", "jiwer 4.0.0: substitutions, deletions, insertions and reference units", {
  segments: pairs,
  cases: ERROR_RATE_SETTINGS.map((settings, i) => ({ ...settings, errors: errors[i] })),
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
for (const [language, sentences] of Object.entries(SENTENCES)) {
  const texts = [...sentences, "", ...segments.map(({ hypothesis }) => hypothesis)];
  const [tokens] = askOracle<string[][]>([{ ask: "tokens", tokenizer: `${language}-mecab`, texts }]);
  record(`tokenizer-${language}`, "sacrebleu", "sacreBLEU 2.6.0", {
    cases: texts.map((text, i) => ({ text, tokens: tokens![i]!.join(" ") })),
  });
}
