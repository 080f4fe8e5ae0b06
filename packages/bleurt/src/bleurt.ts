import type { Metric } from "@openstbench/core";
import type { ModelOptions, ModelSettings, TranslationScorer } from "@openstbench/runtime";
import { loadModel, translationMetric, translationScorer } from "@openstbench/runtime/internal";
import { BLEURT_MODEL } from "./model.ts";

const REVISION = 1;

/** Loads BLEURT-20, or the `model` given. It compares a hypothesis with its references: about 0 to 1, higher is better. */
export async function loadBleurt(options: ModelOptions = {}): Promise<TranslationScorer & AsyncDisposable> {
  const bleurt = await loadModel(BLEURT_MODEL, options);
  return translationScorer(bleurt, bleurt.close);
}

/** The mean BLEURT of the hypotheses, by default with BLEURT-20. A sample's score is the mean over its references. */
export function bleurtMetric(options: ModelSettings = {}): Metric<number> & AsyncDisposable {
  return translationMetric(BLEURT_MODEL, options, {
    id: "bleurt",
    label: "BLEURT",
    better: "higher",
    needs: ["references"],
    fields: { refs: "mean" },
    revision: REVISION,
    rater: (bleurt) => bleurt,
  });
}
