import { bleu } from "@openstbench/bleu";
import { chrf } from "@openstbench/chrf";
import { seededRandom } from "@openstbench/core/internal";
import { ter } from "@openstbench/ter";
import { loadJaTokenizer } from "@openstbench/tokenizer-ja";
import { loadKoTokenizer } from "@openstbench/tokenizer-ko";
import { cer, normalizeForErrorRate, wer } from "@openstbench/wer";
import { describe, expect, test } from "vitest";
import t2s from "../../packages/text-norm/assets/t2s.json" with { type: "json" };
import {
  askOracle,
  BLEU_SETTINGS,
  CHRF_SETTINGS,
  dataLines,
  ERROR_RATE_SETTINGS,
  randomSegments,
  repetitiveSegments,
  type Segment,
  sacrebleuScores,
  TER_SETTINGS,
} from "./text-cases.ts";
import { expectSacrebleu } from "./text-expect.ts";

const SEED = Number(process.env.OPENSTBENCH_SEED ?? 1);
const RANDOM = randomSegments(SEED, 2000);

describe("seeded random text scores as in sacreBLEU", () => {
  function compare<Options extends object>(
    metric: string,
    score: (segments: Segment[], options: Options) => Parameters<typeof expectSacrebleu>[0],
    settings: readonly Options[],
    segments: Segment[],
  ) {
    const theirs = sacrebleuScores(metric, settings, segments);
    for (const [i, options] of settings.entries()) expectSacrebleu(score(segments, options), theirs[i]!, segments);
  }

  test("BLEU", () => compare("bleu", bleu, BLEU_SETTINGS, RANDOM));
  test("chrF", () => compare("chrf", chrf, CHRF_SETTINGS, RANDOM));
  test("TER", () => compare("ter", ter, TER_SETTINGS, RANDOM.slice(0, 1000)));
  test("TER at the limits of its search", () =>
    compare("ter", ter, [{}], [...repetitiveSegments(SEED, 40), ...randomSegments(SEED, 8, 120)]));
});

test("TER of a real system is sacreBLEU's, line by line", () => {
  const references = dataLines("wmt22/en-de/ref.A.de");
  const segments = dataLines("wmt22/en-de/hyp.Online-B.de").map((hypothesis, i) => ({
    hypothesis,
    references: [references[i]!],
  }));
  expectSacrebleu(ter(segments), sacrebleuScores("ter", [{}], segments)[0]!, segments);
});

test.for(ERROR_RATE_SETTINGS)("random text has jiwer's errors of each kind under %o", (settings) => {
  const segments = [...RANDOM, ...repetitiveSegments(SEED, 200)];
  const [theirs] = askOracle<number[][]>([{ ask: "errors", ...settings, segments }]);
  const options = { normalize: settings.normalize, targetLang: "language" in settings ? settings.language : undefined };
  for (const [i, { hypothesis, references }] of segments.entries()) {
    const pair = { hypothesis, reference: references[0]! };
    const { alignment, edits, referenceLength } = { wer, cer }[settings.unit]([pair], { ...options, alignment: true });
    const { substitutions, deletions, insertions } = alignment!;
    expect([substitutions, deletions, insertions, referenceLength], JSON.stringify(pair)).toEqual(theirs![i]);
    expect(edits).toBe(substitutions + deletions + insertions);
  }
});

test("Chinese is simplified as by OpenCC: every ideograph, every phrase, and phrases that overlap", () => {
  const random = seededRandom(SEED);
  const phrases = t2s.phrases.split(" ").map((entry) => entry.split(":")[0]!);
  const part = () => [...phrases[Math.floor(random() * phrases.length)]!].slice(random() < 0.4 ? 1 : 0).join("");
  const range = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i));
  const mixed = Array.from({ length: 5000 }, () => Array.from({ length: 6 }, part).join(""));
  const texts = [...range(0x3400, 0x9fff), ...range(0x20000, 0x2fa1d), ...phrases, ...mixed];
  const [theirs] = askOracle<string[]>([{ ask: "simplified", texts }]);
  expect(texts.filter((text, i) => normalizeForErrorRate(text, "zh") !== theirs![i])).toEqual([]);
});

test.for([
  {
    name: "ja-mecab",
    load: loadJaTokenizer,
    folder: "wmt22/en-ja",
    files: "ref.A.ja hyp.NT5.ja hyp.Online-B.ja hyp.Online-G.ja",
  },
  {
    name: "ko-mecab",
    load: loadKoTokenizer,
    folder: "flores-ko-th/en-ko",
    files: "ref.ko hyp.google.ko hyp.microsoft.ko hyp.nllb.ko",
  },
])("$name cuts real, spliced and random lines as MeCab does", async ({ name, load, folder, files }) => {
  const random = seededRandom(SEED);
  const real = files.split(" ").flatMap((file) => dataLines(folder, file));
  const fragment = () => {
    const characters = [...real[Math.floor(random() * real.length)]!];
    const start = random() * characters.length;
    const piece = characters.slice(start, start + 1 + random() * 6).join("");
    return random() < 0.05 ? piece.repeat(30) : piece;
  };
  const spliced = Array.from({ length: 3000 }, () => Array.from({ length: 8 }, fragment).join(""));
  const texts = [...real, ...spliced, ...RANDOM.flatMap(({ references }) => references)];
  const [theirs] = askOracle<string[][]>([{ ask: "tokens", tokenizer: name, texts }]);
  const { tokenize } = await load();
  const rows = texts.map((text, i) => ({ text, ours: tokenize(text).join(" "), theirs: theirs![i]!.join(" ") }));
  expect(rows.filter((row) => row.ours !== row.theirs).slice(0, 5)).toEqual([]);
});
