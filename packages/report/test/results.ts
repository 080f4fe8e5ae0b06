/** Invented results, for tests of how a result is shown. */
import type { Comparison, MetricInfo, Result, Score, SystemResult } from "@openstbench/core";

export const HOSTILE = [
  "</script><script>window.broken=1</script>",
  "<img src=x onerror=window.broken=1>",
  "=1+1",
  "50% & _x_",
  "a|b",
  "\x1b[2J\x9b31mred\r",
  "[2]{b} $& \\input{x} <!--",
];

export const METRICS = {
  bleu: { label: "BLEU", dimension: "translation", better: "higher", unit: null, spec: null },
  laal: { label: "LAAL", dimension: "temporal", better: "lower", unit: "ms", spec: null },
  comet: { label: "COMET", dimension: "translation", better: "higher", unit: null, spec: null },
  wer: { label: "WER", dimension: "speech", better: "lower", unit: null, spec: null },
} as const satisfies Record<string, MetricInfo>;

export function score(value: number, rest: Partial<Score> = {}): Score {
  const signature = "nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|model:0123456789abcdef|precision:float32|revision:1";
  return { value, interval: [value * 0.95, value * 1.05], scored: 200, skipped: {}, signature, ...rest };
}

/** Later systems have the higher BLEU and COMET, and the higher (so worse) latency and WER. */
export function resultOf(names: readonly string[], change: (system: SystemResult) => SystemResult = (same) => same) {
  const systems = names.map((name, rank) => {
    const scores = {
      bleu: score(30 + rank),
      laal: score(1500 + 400 * rank),
      comet: score(0.8 + rank / 100),
      wer: score(0.1 + rank / 50),
    };
    return change({ name, samples: 200, groups: [], scores });
  });
  const comparisons = names.slice(1).flatMap((system, index): Comparison[] => {
    const shared = { baseline: names[0]!, system, test: "bootstrap", samples: 200 } as const;
    return [
      { ...shared, metric: "bleu", difference: index + 1, p: 0.001 },
      { ...shared, metric: "comet", difference: (index + 1) / 100, p: 0.2 },
    ];
  });
  const resampling = { draws: 1000, seed: 1 };
  return { format: 1, metrics: METRICS, systems, comparisons, warnings: [], resampling } satisfies Result as Result;
}
