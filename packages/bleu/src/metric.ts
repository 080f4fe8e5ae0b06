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
  async function loadCounter(): Promise<Counter> {
    counter ??= counterFor(isLazy ? await tokenizer.load() : tokenizer, settings);
    return counter;
  }

  return {
    id: "bleu",
    label: "BLEU",
    dimension: "translation",
    better: "higher",
    needs: NEEDS,
    reads: NEEDS,
    signature: async () => signatureOf(settings),
    async measure(samples, context) {
      const count = await loadCounter();
      return measureEach(
        { id: "bleu", needs: NEEDS },
        samples,
        (sample) => ({ stats: count(checkSegment(sample, "the sample")) }),
        context,
      );
    },
    ...pooled<BleuStats>({ terms: ({ counts }) => counts, score: (totals) => corpusScore(totals, settings) }),
    scoreSample: (stats) => segmentScore(stats, settings),
    beforeMissing: async () => void (await loadCounter()),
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
