import { OptionError, type Sample, type Term } from "@openstbench/core";
import { optionWord, splitOnWhitespace } from "@openstbench/core/internal";
import type { TextNorm } from "@openstbench/text-norm";
import { type Normalizer, normalizerFor } from "@openstbench/text-norm/internal";

/** How transcript and references are made comparable before the text metric sees them. */
export type ThroughAsrOptions = {
  /** `openstbench`, the default, leaves them as they are written, as OpenSTBench 1.3.0 does and as `none` does. */
  readonly textNorm?: TextNorm;
  /** The language whose rule `spoken` and `whisper` take. */
  readonly targetLang?: string;
  /** With the default rule, lower-case them and delete their punctuation, as most ASR-BLEU papers do. Default: no. */
  readonly normalize?: boolean;
};

/** Punctuation is deleted, not replaced, so `well-known` is one word. Symbols and combining marks stay. */
const LOWER_CASE_WITHOUT_PUNCTUATION: Normalizer = {
  name: "lc-nopunct",
  normalize: (texts) => texts.map((text) => splitOnWhitespace(text.toLowerCase().replace(/\p{P}/gu, "")).join(" ")),
  warningsAbout: () => [],
  warnings: () => [],
};

/** `undefined` where the texts stay as they are. */
export function normalizerOf({
  textNorm = "openstbench",
  targetLang,
  normalize,
}: ThroughAsrOptions): Normalizer | undefined {
  if (textNorm === "openstbench") return normalize ? LOWER_CASE_WITHOUT_PUNCTUATION : undefined;
  if (!normalize) return textNorm === "none" ? undefined : normalizerFor(textNorm, targetLang);
  const older = optionWord("normalizeAsr", true, '"normalizeAsr" (in throughAsr, "normalize")');
  throw new OptionError({
    problem: `${optionWord("textNorm", textNorm)} and ${older} are two rules for the same texts`,
    remedy: "Give one of them.",
  });
}

/** The source stays as it is: it is in another language, and no metric compares its spelling with the transcript's. */
export function normalizedSample(sample: Sample & { readonly hypothesis: string }, { normalize }: Normalizer): Sample {
  const [hypothesis, ...references] = normalize([sample.hypothesis, ...(sample.references ?? [])]);
  // A translation of which nothing is left would be found in every output.
  const targetsOf = ({ targets }: Term) => normalize(targets).map((target, at) => target.trim() || targets[at]!);
  const terms = sample.terms?.map((term) => ({ ...term, targets: targetsOf(term) }));
  return { ...sample, hypothesis, references: sample.references && references, ...(terms && { terms }) };
}
