// What the test set alone says of whether a sample can be judged. It needs no identifier.
import type { Sample, Skip } from "@openstbench/core";
import { codeOf, type Target, targetOf } from "./languages.ts";
import { lettersOf, proseOf, splitByScript } from "./prose.ts";

/** Of a reference, or of a source where there is none. */
const LEAST_EXPECTED_LETTERS = 20;

export type Texts = Pick<Sample, "hypothesis" | "references" | "source" | "sourceLang">;

const unidentifiable = (reason: string): Skip => ({ skipped: "unidentifiable-language", reason });

export const tooAlike = (source: string, target: Target) =>
  unidentifiable(`the identifier cannot tell ${target.code} from the source's language, ${source}`);

/** What outputs are checked for, or why the languages that are stated rule that out. */
export function targetFor(targetLang: string, { sourceLang }: Texts): Target | Skip {
  const target = targetOf(targetLang);
  if (target === undefined) return unidentifiable(`the identifier does not know the language "${targetLang}"`);
  return target.twins.includes(codeOf(sourceLang)) ? tooAlike(codeOf(sourceLang), target) : target;
}

export const hasText = (text: string | undefined): text is string => Boolean(text?.trim());

/** The texts that show how long a translation should be. */
export function yardsticksOf({ references = [], source }: Texts): string[] {
  return references.some(hasText) ? references.filter(hasText) : [source].filter(hasText);
}

/** The same, or that the sample's own texts are too short. */
export function targetToJudge(targetLang: string, texts: Texts): Target | Skip {
  const target = targetFor(targetLang, texts);
  if ("skipped" in target) return target;
  if (yardsticksOf(texts).every((text) => lettersOf(proseOf(text)) >= LEAST_EXPECTED_LETTERS)) return target;
  const short = texts.references?.some(hasText) ? "reference" : "source";
  const reason = `the ${short} has under ${LEAST_EXPECTED_LETTERS} letters, too few to show a language`;
  return { skipped: "short-segment", reason };
}

/** As far as can be told without the identifier. Romanised references, for one, would all be skipped. */
export function mayBeJudged(targetLang: string, texts: Texts): boolean {
  const target = targetToJudge(targetLang, texts);
  if ("skipped" in target) return false;
  const isInScript = (reference: string) => {
    const { own, foreign } = splitByScript(proseOf(reference), target.scripts);
    return lettersOf(own) > lettersOf(foreign);
  };
  return (texts.references ?? []).filter(hasText).every(isInScript);
}
