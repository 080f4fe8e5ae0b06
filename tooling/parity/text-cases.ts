// Seeded text in many scripts, and the settings under which it is put to the reference tools.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { BleuOptions } from "@openstbench/bleu";
import type { ChrfOptions } from "@openstbench/chrf";
import { seededRandom } from "@openstbench/core/internal";
import type { TerOptions } from "@openstbench/ter";
import { referenceDataPath } from "../paths.ts";
import { askPython } from "../python.ts";

export type Segment = { readonly hypothesis: string; readonly references: readonly string[] };

export type Scored = { readonly score: number; readonly signature: string; readonly segmentScores: readonly number[] };

export const askOracle = <Answer>(questions: readonly object[]) =>
  askPython<Answer[]>("base", fileURLToPath(new URL("text-oracle.py", import.meta.url)), questions);

export const dataLines = (...path: string[]) =>
  readFileSync(referenceDataPath("data", ...path), "utf8")
    .replace(/\n$/, "")
    .split("\n");

const PIECES = [
  "the a of cat Cat CAT dog it's John's well-known e.g. U.S. (hi) \"so\" don’t Straße İstanbul ǅ café cafe\u0301 ÐÐ",
  "0 7 42 3.50 1,000 5. .5 ..5 1..2 1-2 1--2 -3 2,. ٣,٤ ½ ５ $9 10%",
  ". , - -- ... ! ? ; : ' \" ( ) [ ] { } / \\ @ # _ ` ~ ^ | + = * & < > « » … — ¿ € ™",
  "&amp; &quot; &lt; &gt; &amp;lt; &amp;amp; &amp;quot; <skipped> <skip<skipped>ped> -\n \n- 's",
  "ΟΔΟΣ Σ κόσμος Привет мир Ёж مرحبا كَيف שלום नमस्ते हूँ। กิน กัน ข้าว ສະບາຍ ខ្ញុំ",
  "你好 世界 學習 学习 乾隆 乾燥 瞭解 著名 頭髮 。 ， ！ 「 」 （ ） ・ ㈱ ㍿ ⺁ 﨑 鿀 ䷀",
  "ありがとう ございます 東京 に 行き ます コーヒー ｶﾞｲﾄﾞ ヴァ ＡＩ 々 〇 一二三",
  "한국어 를 공부 합니다 은 는 이다 ㅋㅋ 한",
  "😀 👩‍👩‍👧 𠮷 𩸽 𝒜 𐐀 𐄀 \ufeff \u200b \u200c \u00ad \u0001 \uffff",
].map((group) => group.split(" "));

const ODD_SPACES = [..."\t\n\r\v\f\x1c\x1f\x85\xa0\u1680\u2003\u2028\u2029\u202f\u205f\u3000", "  ", " \t"];

/** Outputs and references that are edits of one sentence, so that every order matches and phrases move. */
export function randomSegments(seed: number, count: number, longest = 14): Segment[] {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)]!;
  const gap = () => (random() < 0.6 ? " " : random() < 0.75 ? "" : pick(ODD_SPACES));

  return Array.from({ length: count }, () => {
    const groups = Array.from({ length: 1 + below(4) }, () => pick(PIECES));
    const piece = () => pick(pick(groups)) + gap();
    const sentence = Array.from({ length: 1 + below(longest) }, piece);
    const variant = () => {
      if (random() < 0.04) return gap();
      const pieces = [...sentence];
      for (let edits = below(2 + pieces.length / 3); edits > 0; edits--) {
        const removed = pieces.splice(below(pieces.length), below(4));
        pieces.splice(below(pieces.length + 1), 0, ...(random() < 0.5 ? removed : [piece()]));
      }
      return (random() < 0.1 ? gap() : "") + pieces.join("");
    };
    return { hypothesis: variant(), references: Array.from({ length: 1 + below(3) }, variant) };
  });
}

/** Few distinct words and very unequal lengths, which reach TER's beam and its limit on shifts. */
export function repetitiveSegments(seed: number, count: number): Segment[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const vocabulary = 2 + random() ** 2 * 24;
    const letter = () => String.fromCharCode(97 + random() * vocabulary);
    const text = () => Array.from({ length: 1 + random() ** 2 * 130 }, letter).join(" ");
    return { hypothesis: text(), references: [text()] };
  });
}

export const BLEU_SETTINGS: readonly BleuOptions[] = [
  {},
  { tokenizer: "intl" },
  { tokenizer: "zh" },
  { tokenizer: "char" },
  { tokenizer: "none" },
  { lowercase: true, effectiveOrder: true },
  { smoothMethod: "none", effectiveOrder: false },
  { smoothMethod: "floor" },
  { smoothMethod: "floor", smoothValue: 0.25, maxNgramOrder: 6 },
  { smoothMethod: "add-k" },
  { smoothMethod: "add-k", smoothValue: 0.5, maxNgramOrder: 2 },
  { smoothMethod: "floor", smoothValue: 0 },
  { smoothMethod: "floor", smoothValue: 0, effectiveOrder: false },
  { smoothMethod: "add-k", smoothValue: 0 },
  { smoothMethod: "add-k", smoothValue: 0, effectiveOrder: false },
  { smoothMethod: "add-k", smoothValue: 0, effectiveOrder: true, maxNgramOrder: 30 },
  { tokenizer: "char", maxNgramOrder: 25 },
];

export const CHRF_SETTINGS: readonly ChrfOptions[] = [
  {},
  { wordOrder: 2 },
  { wordOrder: 2, lowercase: true, epsSmoothing: true },
  { whitespace: true, beta: 3 },
  { charOrder: 2, wordOrder: 1, beta: 1 },
  { charOrder: 0, wordOrder: 3 },
  { beta: 0 },
  { beta: 0, wordOrder: 2, epsSmoothing: true },
  { charOrder: 30, wordOrder: 21 },
];

export const TER_SETTINGS: readonly TerOptions[] = [
  {},
  { caseSensitive: true },
  { normalized: true },
  { noPunct: true },
  { normalized: true, asianSupport: true },
  { noPunct: true, asianSupport: true },
  { normalized: true, noPunct: true, asianSupport: true, caseSensitive: true },
];

export const ERROR_RATE_SETTINGS = [
  { unit: "wer", normalize: false },
  { unit: "cer", normalize: false },
  { unit: "wer", normalize: true },
  { unit: "cer", normalize: true },
  { unit: "cer", normalize: true, language: "zh" },
] as const;

const pythonName = (key: string) =>
  key === "tokenizer" ? "tokenize" : key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export function sacrebleuScores(metric: string, settings: readonly object[], segments: readonly Segment[]): Scored[] {
  const inPython = (options: object) =>
    Object.fromEntries(Object.entries(options).map(([key, value]) => [pythonName(key), value]));
  return askOracle(settings.map((options) => ({ ask: "score", metric, options: inPython(options), segments })));
}
