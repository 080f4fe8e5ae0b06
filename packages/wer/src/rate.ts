import { formatSignature, type Warning } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import { editDistance } from "./distance.ts";
import { convertsScript, splitterFor, type Unit } from "./units.ts";

const REVISION = 1;

/** How both texts are normalised before their words or characters are counted. */
export type ErrorRateMetricOptions = {
  /** For `zh`, normalisation also converts traditional characters to simplified ones. */
  readonly targetLang?: string;
  /** Default `true`: see `normalizeForErrorRate`. With `false` the texts are compared as jiwer compares them. */
  readonly normalize?: boolean;
};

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
export function errorRate(unit: Unit, { targetLang, normalize = true }: ErrorRateMetricOptions) {
  const split = splitterFor(unit, normalize, targetLang);
  const fields = { norm: normalize, t2s: normalize && convertsScript(targetLang) };
  const { language, errorRateUnit } = languagePolicy(targetLang);
  // Korean is scored by character too, but it does have spaces.
  const lacksSpaces = unit === "wer" && errorRateUnit === "cer" && language !== "ko";

  return {
    split,
    signature: formatSignature(unit, fields, REVISION),
    count(reference: string, hypothesis: string, name: string): ErrorRateStats {
      const expected = split(reference);
      return { edits: editDistance(expected, split(hypothesis), name), referenceLength: expected.length };
    },
    warnings({ referenceLength }: ErrorRateStats): Warning[] {
      if (referenceLength === 0) {
        return [{ code: "empty-references", message: "There is no text to compare with, so there is no error rate." }];
      }
      const message = `WER counts words between spaces, which ${language} lacks. Use CER.`;
      return lacksSpaces ? [{ code: "unspaced-language", message }] : [];
    },
  };
}
