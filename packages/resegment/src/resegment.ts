import { InputError } from "@openstbench/core";
import { checkOptions, LANGUAGE, oneOf, WHITESPACE } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { minWerEnds } from "./min-wer.ts";
import { mosesTokenizer } from "./moses.ts";
import { softPartners } from "./soft.ts";

/** mweralign 1.4.0's cut, the cut of its version 1.0.1, and OmniSTEval's. */
export const RESEGMENTERS = ["min-wer", "min-wer-1.0.1", "soft"] as const;

/** `min-wer` is mweralign's cut, `min-wer-1.0.1` that of its older release, and `soft` OmniSTEval's. */
export type Resegmenter = (typeof RESEGMENTERS)[number];

/** A system's whole output for one recording, and that recording's reference sentences in order. */
export type UnsegmentedText = { readonly hypothesis: string; readonly sentences: readonly string[] };

/** Which tool's cut to make, and whether it falls between words or characters. */
export type ResegmentOptions = {
  /** Default: `min-wer`. */
  readonly method?: Resegmenter;
  /** Chooses the unit, and the soft cut's tokeniser. With no language, words are not tokenised, as in OmniSTEval. */
  readonly targetLang?: string;
  /** Default: the language's. */
  readonly unit?: "word" | "char";
};

/** A long output, cut into one part for each reference sentence. */
export type Resegmented = {
  /** The part of the hypothesis for each sentence, trimmed and possibly empty. No word is dropped or changed. */
  readonly parts: string[];
  /** Where each part ends, as an index into the hypothesis. It starts where the one before ends. */
  readonly ends: number[];
};

type Unit = "word" | "char";

// mweralign splits at ASCII white space. In Chinese and Japanese, a run of Latin-1 and spaces is one token.
const MIN_WER_TOKENS = { word: /[^ \t-\r]+/g, char: /[\u{100}-\u{10ffff}]|[^\u{100}-\u{10ffff}]+/gu };

const SOFT_UNITS = { word: new RegExp(`[^${WHITESPACE}]+`, "g"), char: new RegExp(`[^${WHITESPACE}]`, "gu") };

const endOf = (match: RegExpExecArray) => match.index + match[0].length;

function cutByMinWer({ hypothesis, sentences }: UnsegmentedText, unit: Unit, oldPenalty: boolean): number[] {
  const indent = hypothesis.length - hypothesis.trimStart().length;
  const found = [...hypothesis.trim().matchAll(MIN_WER_TOKENS[unit])];
  const tokens = found.map(([token]) => token);
  const references = sentences.map((sentence) => sentence.trim().match(MIN_WER_TOKENS[unit]) ?? []);
  const counts = minWerEnds(tokens, references, { oldPenalty });
  return counts.map((count) => (count === 0 ? 0 : indent + endOf(found[count - 1]!)));
}

function cutSoftly({ hypothesis, sentences }: UnsegmentedText, unit: Unit, language: string): number[] {
  const split = ["", "zh", "ja"].includes(language) ? (word: string) => [word] : mosesTokenizer(language);
  const known = new Map<string, string[]>();
  const tokensOf = (word: string) => {
    if (!known.has(word)) known.set(word, split(word.normalize("NFKC").toLowerCase()));
    return known.get(word)!;
  };
  const references = sentences.map((sentence) => (sentence.match(SOFT_UNITS[unit]) ?? []).flatMap(tokensOf));
  const sentenceOfToken = references.flatMap((tokens, sentence) => tokens.map(() => sentence));
  const words = [...hypothesis.matchAll(SOFT_UNITS[unit])];
  const tokensByWord = words.map(([word]) => tokensOf(word));
  const partners = softPartners(tokensByWord.flat(), references.flat(), unit);

  const ends = sentences.map(() => 0);
  let [token, sentence] = [0, 0];
  for (const [index, word] of words.entries()) {
    // A word's first token stands for it. The others only help the alignment.
    if (tokensByWord[index]!.length > 0) sentence = sentenceOfToken[partners[token]!] ?? 0;
    token += tokensByWord[index]!.length;
    ends[sentence] = endOf(word);
  }
  for (let i = 1; i < ends.length; i++) ends[i] ||= ends[i - 1]!;
  return ends;
}

/** Cuts the output for a whole recording into as many consecutive parts as the reference has sentences. */
export function resegment(text: UnsegmentedText, options: ResegmentOptions = {}): Resegmented {
  checkOptions("resegment", options, {
    method: oneOf(RESEGMENTERS),
    targetLang: LANGUAGE,
    unit: oneOf(["word", "char"]),
  });
  const { language, latencyUnit } = languagePolicy(options.targetLang);
  const { method = "min-wer", unit = latencyUnit } = options;
  const hasSentences = Array.isArray(text?.sentences) && text.sentences.every((it) => typeof it === "string");
  if (!hasSentences || typeof text.hypothesis !== "string") {
    const remedy = "Give { hypothesis: string, sentences: string[] }.";
    throw new InputError({ problem: "this is not a text to cut", remedy });
  }
  if (text.sentences.length === 0) {
    throw new InputError({ problem: "there are no reference sentences to cut into", remedy: "Give at least one." });
  }
  const ends =
    method === "soft" ? cutSoftly(text, unit, language) : cutByMinWer(text, unit, method === "min-wer-1.0.1");
  return { parts: ends.map((end, i) => text.hypothesis.slice(ends[i - 1] ?? 0, end).trim()), ends };
}
