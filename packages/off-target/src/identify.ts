// The language of a text's words, by their script and by eld.
import { loadPart } from "@openstbench/core/internal";
import { scriptOf, type Target } from "./languages.ts";
import { countOf, lettersOf, splitByScript } from "./prose.ts";

/** The larger databases take up to twice the memory for much the same errors, and the smaller one makes more. */
export const IDENTIFIER = "eld-2.1.1-small";

/** ISO 639's code for a language that is not determined. */
export const UNDETERMINED = "und";

export type Detector = { detect(text: string): { getScores(): Record<string, number> } };

export async function loadDetector(): Promise<Detector> {
  const { eld } = await loadPart("The language identifier eld", () => import("eld/small"));
  // An instance of our own, since a program's `setLanguageSubset` on the shared one would move scores.
  return eld.newInstance();
}

/** eld stops reading after 350 bytes, and a letter that it reads takes up to three. */
const PIECE = /\S.{0,109}(?= |$)|\S{110}/gu;

/** By language, how strongly all the words speak for it. */
function evidenceOf(prose: string, detector: Detector): Map<string, number> {
  const evidence = new Map<string, number>();
  for (const piece of prose.match(PIECE) ?? []) {
    const letters = lettersOf(piece);
    for (const [language, score] of Object.entries(detector.detect(piece).getScores())) {
      // A score is the mean weight of the n-grams, squeezed into 0 to 1. Undoing that lets pieces add up.
      evidence.set(language, (evidence.get(language) ?? 0) + (letters * score) / (1 - score));
    }
  }
  return evidence;
}

function strongest(evidence: ReadonlyMap<string, number>): string {
  let best = UNDETERMINED;
  for (const [language, weight] of evidence) if (weight > (evidence.get(best) ?? 0)) best = language;
  return best;
}

export const likeliestLanguage = (prose: string, detector: Detector): string => strongest(evidenceOf(prose, detector));

const CAPITALISED = /\p{Lu}[\p{L}\p{M}]*/gu;
/** What a capitalised word in a foreign script weighs beside other words. Mostly it is a name. */
const NAME_WEIGHT = 0.25;

export const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/gu;
/** Chinese may quote a Japanese word, but a line with this share of kana is Japanese. */
const JAPANESE_KANA_SHARE = 0.2;
/** A Japanese name or headline may have no kana. Between these lengths eld decides. */
const [LEAST_CHINESE_CHARACTERS, SURELY_CHINESE_CHARACTERS] = [5, 20];

/** Whether Chinese characters and kana are `zh` or `ja`, where counting them tells. */
function byKana(words: string, target: Target): string | undefined {
  const characters = countOf(words, /\S/gu);
  const kana = countOf(words, KANA);
  if (target.code === "zh") return kana >= JAPANESE_KANA_SHARE * characters ? "ja" : "zh";
  if (kana > 0 || characters < LEAST_CHINESE_CHARACTERS) return "ja";
  return characters >= SURELY_CHINESE_CHARACTERS ? "zh" : undefined;
}

/**
 * The share of its evidence by which another language must lead the target. Chance leads shrink with the root of the
 * length. Outside Latin a 4-byte n-gram is two letters at most, which most languages share, so true leads are small too.
 */
const leadNeeded = (rival: string, letters: number) => (scriptOf(rival) === "Latin" ? 0.7 : 0.15) / Math.sqrt(letters);

/** `target.code` unless the words are clearly in another language, whose code it then gives. */
export function languageOf(prose: string, target: Target, detector: Detector): string {
  const { own, foreign } = splitByScript(prose, target.scripts);
  const letters = lettersOf(own);
  const inNames = lettersOf(foreign.match(CAPITALISED)?.join("") ?? "");
  if (lettersOf(foreign) - (1 - NAME_WEIGHT) * inNames > letters) {
    const found = likeliestLanguage(foreign, detector);
    if (found !== target.code) return found;
    // Serbian is the one language that eld knows in another script than may be asked for.
    return found === "sr" ? "sr-Cyrl" : UNDETERMINED;
  }

  const counted = target.scripts.includes("Han") ? byKana(own, target) : undefined;
  if (counted !== undefined) return counted;
  const evidence = evidenceOf(own, detector);
  const rival = strongest(evidence);
  const ofTarget = Math.max(...target.answers.map((answer) => evidence.get(answer) ?? 0));
  const isClear = ofTarget < (evidence.get(rival) ?? 0) * (1 - leadNeeded(rival, letters));
  return isClear ? rival : target.code;
}
