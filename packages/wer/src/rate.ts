import { formatSignature, type Warning } from "@openstbench/core";
import { FLAG, LANGUAGE } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import type { TextNorm } from "@openstbench/text-norm";
import { TEXT_NORM } from "@openstbench/text-norm/internal";
import { editDistance } from "./distance.ts";
import { chosenRule, ruleFor } from "./rule.ts";
import { spellingCounter } from "./spelling.ts";
import type { Unit } from "./units.ts";

const REVISION = 1;

/** How both texts are normalised before their words or characters are counted. */
export type ErrorRateMetricOptions = {
  /** The rules depend on it. For `zh`, the default one converts traditional characters to simplified ones. */
  readonly targetLang?: string;
  /** Default `openstbench`: see `normalizeForErrorRate`. With `none` the texts are compared as jiwer compares them. */
  readonly textNorm?: TextNorm;
  /** `false` is the same as `textNorm: "none"`. */
  readonly normalize?: boolean;
};

export const OPTION_RULES = { targetLang: LANGUAGE, textNorm: TEXT_NORM, normalize: FLAG };

/** Counts of words for WER, and of characters for CER. They add up over segments. */
export type ErrorRateStats = { readonly edits: number; readonly referenceLength: number };

/** With no reference unit there is nothing to divide by, and so no rate. */
export const rateOf = ({ edits, referenceLength }: ErrorRateStats): number | null =>
  referenceLength === 0 ? null : edits / referenceLength;

export function sumStats(stats: readonly ErrorRateStats[]): ErrorRateStats {
  const total = (key: keyof ErrorRateStats) => stats.reduce((sum, segment) => sum + segment[key], 0);
  return { edits: total("edits"), referenceLength: total("referenceLength") };
}

/** All that follows from the options, for the plain functions and the metrics alike. */
export function errorRate(unit: Unit, { targetLang, textNorm, normalize }: ErrorRateMetricOptions) {
  const rule = chosenRule(unit, textNorm, normalize);
  const { split, fields, normalizer } = ruleFor(unit, rule, targetLang);
  const { language, errorRateUnit } = languagePolicy(targetLang);
  // Korean is scored by character too, but it does have spaces.
  const lacksSpaces = unit === "wer" && errorRateUnit === "cer" && language !== "ko";

  return {
    split,
    signature: formatSignature(unit, fields, REVISION),
    count(reference: string, hypothesis: string, name: string): ErrorRateStats {
      const [expected, heard] = split(reference, hypothesis);
      return { edits: editDistance(expected, heard, name), referenceLength: expected.length };
    },
    /** Only the default rule looks for spelling: whoever names another has chosen what counts. */
    countSpelling: rule === "openstbench" ? spellingCounter(unit, targetLang) : () => 0,
    warningsAbout: (texts: readonly string[]): Warning[] => normalizer?.warningsAbout(texts) ?? [],
    warnings({ referenceLength }: ErrorRateStats): Warning[] {
      if (referenceLength === 0) {
        return [{ code: "empty-references", message: "There is no text to compare with, so there is no error rate." }];
      }
      const message = `WER counts words between spaces, which ${language} lacks. Use CER.`;
      return lacksSpaces ? [{ code: "unspaced-language", message }] : (normalizer?.warnings() ?? []);
    },
  };
}
