import type { Metric } from "@openstbench/core";
import type { ModelOptions, ModelSettings, TranslationScorer } from "@openstbench/runtime";
import { loadModel, translationMetric, translationScorer } from "@openstbench/runtime/internal";
import { COMET_KIWI_MODEL, COMET_MODEL, type Comet } from "./model.ts";

const REVISION = 1;

const scorerOf = (comet: Comet) => translationScorer(comet, comet.close);

/** Loads `wmt22-comet-da`, or the `model` given. It needs a source and references: about 0 to 1, higher is better. */
export const loadComet = async (options: ModelOptions = {}): Promise<TranslationScorer & AsyncDisposable> =>
  scorerOf(await loadModel(COMET_MODEL, options));

/** Loads `wmt22-cometkiwi-da`, which is gated and non-commercial, or the `model` given. It needs only the source. */
export const loadCometKiwi = async (options: ModelOptions = {}): Promise<TranslationScorer & AsyncDisposable> =>
  scorerOf(await loadModel(COMET_KIWI_MODEL, options));

/** The mean COMET of the hypotheses, by default with `wmt22-comet-da`. It needs the source and a reference. */
export function cometMetric(options: ModelSettings = {}): Metric<number> & AsyncDisposable {
  return translationMetric(COMET_MODEL, options, {
    id: "comet",
    label: "COMET",
    better: "higher",
    needs: ["source", "references"],
    fields: ({ hyperparameters }) => ({ layers: hyperparameters.layerWeights, refs: "mean" }),
    revision: REVISION,
    rater: (comet) => comet,
  });
}

/** The mean COMETKiwi of the hypotheses, from the source alone. The default model is gated and non-commercial. */
export function cometKiwiMetric(options: ModelSettings = {}): Metric<number> & AsyncDisposable {
  return translationMetric(COMET_KIWI_MODEL, options, {
    id: "comet-kiwi",
    label: "COMETKiwi",
    better: "higher",
    needs: ["source"],
    fields: ({ hyperparameters }) => ({ layers: hyperparameters.layerWeights }),
    revision: REVISION,
    rater: (kiwi) => kiwi,
  });
}
