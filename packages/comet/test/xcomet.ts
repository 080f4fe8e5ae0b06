import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TranslationSegment } from "@openstbench/runtime";
import { expect } from "vitest";
import { expectScores } from "../../../tooling/testing/scores.ts";
import type { ErrorSpan } from "../src/index.ts";
import { writeVariant } from "./models.ts";

export type XcometAnswers = { readonly scores: readonly number[]; readonly spans: readonly (readonly ErrorSpan[])[] };

const WORDS = "der die das Zug fährt um sieben Uhr the train leaves at seven is n't 's . , ? ' 😀".split(" ");
const CHARACTERS = [..."▁abcdefghijklmnopqrstuvwxyzäöüßDFGHKSTUWZ0123456789.,?'列車は七時に出ますカタナ火车点发𠮷"];

/** Of the same kind as XLM-R's, which is a download: it normalises, and has pieces, single characters and unknowns. */
function smallTokenizer(): string {
  const specials = ["<s>", "<pad>", "</s>", "<unk>"];
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false, special: true };
  const metaspace = { type: "Metaspace", replacement: "▁", add_prefix_space: true };
  const pieces = [...specials, ...WORDS.map((word) => `▁${word}`), ...CHARACTERS];
  return JSON.stringify({
    added_tokens: specials.map((content, id) => ({ id, content, ...flags })),
    normalizer: {
      type: "Sequence",
      normalizers: [{ type: "NFKC" }, { type: "Replace", pattern: { Regex: " {2,}" }, content: " " }],
    },
    pre_tokenizer: metaspace,
    post_processor: {
      type: "RobertaProcessing",
      cls: ["<s>", 0],
      sep: ["</s>", 2],
      trim_offsets: false,
      add_prefix_space: false,
    },
    decoder: metaspace,
    model: { type: "Unigram", unk_id: 3, vocab: pieces.map((piece) => [piece, -1]) },
  });
}

/** A token's own embedding then decides its tag, and no label always wins. */
const VARIED_TAGS = {
  "encoder.model.embeddings.word_embeddings.weight": 12,
  "hidden2tag.weight": -0.5,
  "hidden2tag.bias": 2,
};

/** A small XCOMET whose tagger gives spans of every severity. Gives the path of its tokenizer. */
export function writeXcomet(folder: string, tokenizer = smallTokenizer()): string {
  writeVariant("XCOMET", folder, VARIED_TAGS);
  writeFileSync(join(folder, "tokenizer.json"), tokenizer);
  return join(folder, "tokenizer.json");
}

const SOURCE = "the train leaves at seven";
const REFERENCE = "der Zug fährt um sieben Uhr";

/** Invented outputs, on which a tokenizer's characters and the text's own part ways. */
export const AWKWARD_SEGMENTS: readonly TranslationSegment[] = [
  "der Zug fährt um sieben Uhr.",
  "",
  "   ",
  "  das  Zug   fährt um\u00a0acht  ",
  "die ﬁnale Fa\u0308hre ½ ｆａｈｒｔ um ７ Uhr… ㎞",
  "😀 der 👨‍👩‍👧 Zug 😀 fährt 𠮷𠮷 um 🇩🇪 sieben",
  "列車は七時に出ます。ｶﾀｶﾅ　火车七点发车",
  "der ☃\u{10FFFD}ᚠ Zug\u200b fährt\tum\u00ad sieben\r\nUhr\u0007",
  "the train is n't , at seven . the train 's ' der ' Zug ? is , at . seven ?",
  "der <s> Zug </s> fährt <unk> um <pad> sieben Uhr das die",
].map((hypothesis) => ({ source: SOURCE, hypothesis, references: [REFERENCE] }));

/** The hypothesis is cut in the first, and only what follows it in the second. */
export const LONG_SEGMENTS: readonly TranslationSegment[] = [
  { source: SOURCE, hypothesis: `${"der ".repeat(490)}${"😀 Zug fährt um acht ".repeat(9)}`, references: [REFERENCE] },
  { source: `${SOURCE} `.repeat(120), hypothesis: REFERENCE, references: [REFERENCE] },
];

export const withoutReferences = (segments: readonly TranslationSegment[]) =>
  segments.map(({ source, hypothesis }) => ({ source, hypothesis }));

/** Float32 sums in another order, as for the other stand-ins. */
const TOLERANCE = 2e-5;

export function expectXcometAnswers(got: XcometAnswers, expected: XcometAnswers): void {
  const places = ({ spans }: XcometAnswers) => spans.map((own) => own.map(({ confidence: _, ...place }) => place));
  const numbers = ({ scores, spans }: XcometAnswers) => [...scores, ...spans.flat().map((span) => span.confidence)];
  expect(places(got)).toEqual(places(expected));
  expectScores(numbers(got), numbers(expected), TOLERANCE);
}
