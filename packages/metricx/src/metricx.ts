import type { Metric } from "@openstbench/core";
import type { ModelOptions, TranslationScorer } from "@openstbench/runtime";
import { loadModel, translationMetric, translationScorer } from "@openstbench/runtime/internal";
import { METRICX_MODEL } from "./model.ts";
import { type MetricxOptions, variantOf } from "./variant.ts";

const REVISION = 1;

async function loadScorer(
  options: MetricxOptions,
  withReferences: boolean,
): Promise<TranslationScorer & AsyncDisposable> {
  const variant = variantOf(options, withReferences);
  variant.check();
  const metricx = await loadModel(METRICX_MODEL, variant.settings);
  return translationScorer(metricx.rater(variant, withReferences), metricx.close);
}

function metricOf(options: MetricxOptions, withReferences: boolean): Metric<number> & AsyncDisposable {
  const variant = variantOf(options, withReferences);
  return translationMetric(METRICX_MODEL, variant.settings, {
    id: withReferences ? "metricx" : "metricx-qe",
    label: withReferences ? "MetricX" : "MetricX-QE",
    better: "lower",
    needs: [withReferences ? "references" : "source"],
    fields: { version: variant.version, refs: withReferences ? "mean" : undefined },
    revision: REVISION,
    check: variant.check,
    rater(metricx) {
      variant.check();
      return metricx.rater(variant, withReferences);
    },
  });
}

/** Loads MetricX-24 large, or the `model` given, to score against references: 0 to 25, lower is better. */
export const loadMetricx = (
  options: MetricxOptions & ModelOptions = {},
): Promise<TranslationScorer & AsyncDisposable> => loadScorer(options, true);

/** The same, to score against the source alone. */
export const loadMetricxQe = (
  options: MetricxOptions & ModelOptions = {},
): Promise<TranslationScorer & AsyncDisposable> => loadScorer(options, false);

/** The mean MetricX error score against the references: from 0 to 25, and lower is better. */
export const metricxMetric = (options: MetricxOptions = {}): Metric<number> & AsyncDisposable =>
  metricOf(options, true);

/** The mean MetricX error score from the source alone: from 0 to 25, and lower is better. */
export const metricxQeMetric = (options: MetricxOptions = {}): Metric<number> & AsyncDisposable =>
  metricOf(options, false);
