// With OPENSTBENCH_RECORD=1 this also rewrites the answers that `pnpm test` holds the normalisers to.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { normalizeAsSpoken, normalizeAsWhisper } from "@openstbench/text-norm";
import { cer, wer } from "@openstbench/wer";
import { expect, test } from "vitest";
import { referenceDataPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { expectRecorded } from "./recording.ts";
import { dataLines } from "./text-cases.ts";
import { NUMBER_PIECES, randomTexts, SCRIPT_PIECES, WORD_PIECES } from "./text-norm-cases.ts";

const askWhisper = (texts: readonly string[]) =>
  askPython<[english: string, basic: string][]>("base", fileURLToPath(new URL("text-norm.py", import.meta.url)), texts);

function expectAsWhisper(texts: readonly string[]): void {
  const differing = askWhisper(texts)
    .map((theirs, at) => ({ text: texts[at]!, theirs }))
    .map((row) => ({ ...row, ours: ["en", "de"].map((language) => normalizeAsWhisper(row.text, language)) }))
    .filter(({ ours, theirs }) => ours[0] !== theirs[0] || ours[1] !== theirs[1]);
  expect(differing.slice(0, 10)).toEqual([]);
}

const corpusFiles = () =>
  ["wmt22", "flores-ko-th"].flatMap((set) =>
    readdirSync(referenceDataPath("data", set), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.[a-z]{2}$/.test(name) && !name.endsWith(".md"))
      .map((name) => ({ language: name.slice(-2), lines: dataLines(set, name) })),
  );

test("both of Whisper's normalisers, on every line of WMT22 and FLORES", () => {
  const lines = corpusFiles().flatMap((file) => file.lines);
  expect(lines).toHaveLength(44_749);
  expectAsWhisper(lines);
});

test("both, on random number words, contractions and scripts", () => {
  expectAsWhisper([
    ...randomTexts(1, 60_000, NUMBER_PIECES),
    ...randomTexts(2, 20_000, NUMBER_PIECES, WORD_PIECES),
    ...randomTexts(3, 20_000, NUMBER_PIECES, WORD_PIECES, SCRIPT_PIECES),
  ]);
});

test("both, on every character, beside a word, a digit and a final sigma", () => {
  const planes = [0, 1, 2, 3, 14].flatMap((plane) => Array.from({ length: 0x10000 }, (_, at) => plane * 0x10000 + at));
  // U+0295 lost its case in Unicode 17, which decides the form of a sigma beside it.
  const contexts = planes
    .filter((code) => code !== 0x295)
    .map((code) => "_um 1_ _,2 ΑΣ_".replaceAll("_", () => String.fromCodePoint(code)));
  expectAsWhisper(
    Array.from({ length: Math.ceil(contexts.length / 16) }, (_, at) => contexts.slice(16 * at, 16 * at + 16).join(" ")),
  );
});

test("the spoken form of every line of WMT22 and FLORES is its own spoken form", () => {
  const unsettled = corpusFiles().flatMap(({ language, lines }) =>
    lines.map((line) => normalizeAsSpoken(line, language)).filter((form) => normalizeAsSpoken(form, language) !== form),
  );
  expect(unsettled).toEqual([]);
});

test.for(["rnnt", "rnnt-nnlm"])(
  "the errors of the recogniser %s on LibriSpeech are not put down to spelling",
  (name) => {
    const rows = (file: string) =>
      dataLines("librispeech-asr-outputs", file).map((line) => line.split("\t") as [string, string]);
    const heard = new Map(rows(`hyp.${name}.tsv`));
    const segments = rows("ref.tsv").map(([id, reference]) => ({ reference, hypothesis: heard.get(id)! }));
    for (const rate of [wer, cer]) expect(rate(segments, { targetLang: "en" }).warnings).toEqual([]);
  },
);

test("the recorded answers", () => {
  const texts = [
    "Mr. Smith's colour TV won't cost twenty-one dollars and five cents.",
    "It’s archaeology, um, at one point five per cent [laughs] of (about) two and a half million.",
    "Oh no, the ninth of the nineteen sixties was minus double oh seven.",
    "Grüße, [Musik] Welt!",
    "नमस्ते दुनिया, สวัสดี",
    ...randomTexts(4, 200, NUMBER_PIECES),
    ...randomTexts(5, 150, NUMBER_PIECES, WORD_PIECES, SCRIPT_PIECES).filter((text) => !/\p{Cs}/u.test(text)),
  ];
  const cases = askWhisper(texts).map((answers, at) => [texts[at], ...answers]);
  const source = "openai-whisper 20250625 on Python 3.11, on invented text, by tooling/parity/text-norm.parity.ts";
  expectRecorded("packages/text-norm/src/vectors/whisper.json", { source, cases });
});
