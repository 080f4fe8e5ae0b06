import { type Metric, ModelError } from "@openstbench/core";
import { countingMetric } from "@openstbench/core/internal";
import { type BleuStats, type Counter, counterFor } from "./count.ts";
import { corpusScore, detailsOf, segmentScore, sumCounts, warningsOf } from "./formula.ts";
import { type BleuMetricOptions, settingsFrom, signatureOf } from "./settings.ts";

/** BLEU under the metric contract. A lazy tokenizer is loaded by the first `measure`. */
export function bleuMetric(options: BleuMetricOptions = {}): Metric<BleuStats> {
  const settings = settingsFrom(options);
  const { tokenizer } = settings;
  const isLazy = typeof tokenizer !== "string" && !("tokenize" in tokenizer);
  let counter = isLazy ? undefined : counterFor(tokenizer, settings);
  async function loadCounter(): Promise<void> {
    counter ??= counterFor(isLazy ? await tokenizer.load() : tokenizer, settings);
  }
  const count: Counter = (segment) => {
    if (counter !== undefined) return counter(segment);
    throw new ModelError({ problem: "BLEU's tokenizer is not loaded yet", remedy: "Call measure() first." });
  };
  const counting = countingMetric("bleu", count, (totals) => corpusScore(totals, settings));

  return {
    ...counting,
    label: "BLEU",
    better: "higher",
    bounds: [0, 100],
    signature: async () => signatureOf(settings),
    measure: (samples, context) => loadCounter().then(() => counting.measure(samples, context)),
    scoreSample: (stats) => segmentScore(stats, settings),
    beforeMissing: loadCounter,
    details: (stats) => detailsOf(sumCounts(stats, settings), stats, settings),
    warnings: (stats) => warningsOf(sumCounts(stats, settings), settings),
  };
}
