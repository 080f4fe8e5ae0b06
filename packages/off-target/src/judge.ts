// One output's verdict. Whether a sample is excused depends on the test set alone, so all systems face the same ones.
import type { Skip } from "@openstbench/core";
import { type Detector, KANA, languageOf, likeliestLanguage, UNDETERMINED } from "./identify.ts";
import { codeOf, type Target } from "./languages.ts";
import { countOf, lettersOf, proseOf } from "./prose.ts";
import { hasText, type Texts, targetFor, targetToJudge, tooAlike, yardsticksOf } from "./test-set.ts";

/** Half of what a reference must have, so that a terse translation is still judged. */
const LEAST_OUTPUT_LETTERS = 10;

/** One output's verdict. */
export type OffTargetStats = {
  /** 1 for another language and for no usable output, else 0. `null` for a gap that cannot be counted either way. */
  readonly offTarget: 0 | 1 | null;
  /** The language found, or `und` where there is no name for it. Absent for no usable output. */
  readonly language?: string;
};

/** What a sample counts as when it has no output, or one that is too short to judge. */
export function withoutVerdict(texts: Texts, targetLang: string): OffTargetStats {
  if ("skipped" in targetFor(targetLang, texts)) return { offTarget: null };
  const { hypothesis = "" } = texts;
  const mayBeRight = yardsticksOf(texts).length === 0 && (proseOf(hypothesis) !== "" || /\p{N}/u.test(hypothesis));
  return { offTarget: mayBeRight ? null : 1 };
}

/** The test set's words, and what is known of the source's language. */
type Expected = { readonly references: readonly string[]; readonly source: string; readonly sourceCode: string };

function faultOfTestSet({ references, source, sourceCode }: Expected, target: Target, detector: Detector) {
  if (sourceCode === "" && target.twins.length > 0) {
    const found = likeliestLanguage(source, detector);
    if (target.answers.includes(found)) return tooAlike(`which reads as ${found}`, target);
  }
  const found = references.map((reference) => languageOf(reference, target, detector));
  if (found.length === 0 || found.includes(target.code)) return undefined;
  const reason = `the reference itself reads as ${found[0]}, and not as ${target.code}`;
  return { skipped: "unidentified-reference", reason };
}

const isSame = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

/** The language of an output that repeats its source. It gets no benefit of the doubt, unless a reference does so too. */
function languageOfCopy(output: string, expected: Expected, target: Target, detector: Detector): string | undefined {
  const { references, source, sourceCode } = expected;
  if (!isSame(output, source) || sourceCode === target.code) return undefined;
  if (references.some((reference) => isSame(reference, source))) return undefined;
  const language = sourceCode || likeliestLanguage(source, detector);
  if (!target.answers.includes(language)) return language;
  return references.length > 0 ? UNDETERMINED : undefined;
}

function shortOutput(isLongExpected: boolean): Skip {
  const reason = `the output has under ${LEAST_OUTPUT_LETTERS} letters, too few to show a language`;
  const remedy = ". Give references or sources, to show where a short output is right";
  return { skipped: "short-output", reason: isLongExpected ? reason : reason + remedy };
}

export function judge(texts: Texts, targetLang: string, detector: Detector): OffTargetStats | Skip {
  const target = targetToJudge(targetLang, texts);
  if ("skipped" in target) return target;
  const expected = {
    references: (texts.references ?? []).filter(hasText).map(proseOf),
    source: proseOf(texts.source ?? ""),
    sourceCode: codeOf(texts.sourceLang),
  };
  const fault = faultOfTestSet(expected, target, detector);
  if (fault !== undefined) return fault;

  const output = proseOf(texts.hypothesis ?? "");
  // Kana show their language by themselves, so fewer of them will do.
  if (lettersOf(output) + countOf(output, KANA) < LEAST_OUTPUT_LETTERS)
    return shortOutput(yardsticksOf(texts).length > 0);
  const found = languageOf(output, target, detector);
  const language = found === target.code ? (languageOfCopy(output, expected, target, detector) ?? found) : found;
  return { offTarget: language === target.code ? 0 : 1, language };
}
