import { formatSignature, type Sample } from "@openstbench/core";
import { languagePolicy } from "@openstbench/language-policy";
import { type Resegmenter, resegment } from "@openstbench/resegment";
import type { ScoreInputs } from "../inputs.ts";

export const minWer = ({ mweralign }: ScoreInputs): Resegmenter =>
  mweralign === "1.0.1" ? "min-wer-1.0.1" : "min-wer";

export type Unit = ScoreInputs["latencyUnit"];

export function cut(hypothesis: string, samples: readonly Sample[], method: Resegmenter, unit: Unit) {
  const sentences = samples.map(({ references }) => references?.[0] ?? "");
  const options = { method, unit: unit === "auto" ? undefined : unit, targetLang: samples[0]!.targetLang };
  return { method, ...resegment({ hypothesis, sentences }, options) };
}

const CUT_REVISION = 1;

/** The signature of a log that came already cut. */
export const GIVEN_CUT = formatSignature("resegment", { cut: "given" }, CUT_REVISION);

/** The cut moves every score of the text. The language's usual unit is left out: scores are compared within a language. */
export function signatureOfCut(
  method: Resegmenter,
  unit: Unit,
  targetLang: string | undefined,
  isAcrossRecordings = false,
) {
  const isUsual = unit === "auto" || unit === languagePolicy(targetLang).latencyUnit;
  const fields = { cut: method, by: isUsual ? undefined : unit, "across-recordings": isAcrossRecordings || undefined };
  return formatSignature("resegment", fields, CUT_REVISION);
}
