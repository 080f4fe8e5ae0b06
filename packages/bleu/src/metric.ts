import { type Metric, ModelError, measureEach, pooled } from "@openstbench/core";
import { checkSegment } from "@openstbench/core/internal";
import { type BleuStats, type Counter, counterFor } from "./count.ts";
import { corpusScore, detailsOf, segmentScore, sumCounts, warningsOf } from "./formula.ts";
import { type BleuMetricOptions, settingsFrom, signatureOf } from "./settings.ts";

const NEEDS = ["hypothesis", "references"] as const;

/** BLEU under the metric contract. A lazy tokenizer is loaded by the first `measure`. */
export function bleuMetric(options: BleuMetricOptions = {}): Metric<BleuStats> {
  const settings = settingsFrom(options);
  const { tokenizer } = settings;
  const isLazy = typeof tokenizer !== "string" && !("tokenize" in tokenizer);
  let counter: Counter | undefined = isLazy ? undefined : counterFor(tokenizer, settings);

  return {
    id: "bleu",
    label: "BLEU",
    dimension: "translation",
    better: "higher",
    needs: NEEDS,
    reads: NEEDS,
    signature: async () => signatureOf(settings),
    async measure(samples, context) {
      if (isLazy) counter ??= counterFor(await tokenizer.load(), settings);
      const count = counter!;
      return measureEach(
        { id: "bleu", needs: NEEDS },
        samples,
        (sample) => ({ stats: count(checkSegment(sample, "the sample")) }),
        context,
      );
    },
    ...pooled<BleuStats>({ terms: ({ counts }) => counts, score: (totals) => corpusScore(totals, settings) }),
    scoreSample: (stats) => segmentScore(stats, settings),
    missing({ references }) {
      if (counter === undefined) {
        throw new ModelError({ problem: "BLEU's tokenizer is not loaded yet", remedy: "Call measure() first." });
      }
      return counter({ hypothesis: "", references: references?.length ? references : [""] });
    },
    details: (stats) => detailsOf(sumCounts(stats, settings), stats, settings),
    warnings: (stats) => warningsOf(sumCounts(stats, settings), settings),
  };
}
