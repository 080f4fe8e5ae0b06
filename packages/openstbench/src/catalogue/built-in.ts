// The built-in metrics, a line for each package, in the order of a table. A package is imported when a search reaches it.
import { asrFormOf, type recogniser } from "@openstbench/asr/definitions";
import type { MetricDefinition } from "@openstbench/core";
import { remembering } from "@openstbench/core/internal";

/** Each of these metrics also has an `asr-` form. */
const OF_TEXT = [
  () => import("@openstbench/bleu/definitions"),
  () => import("@openstbench/chrf/definitions"),
  () => import("@openstbench/ter/definitions"),
  () => import("@openstbench/character-ter/definitions"),
  () => import("@openstbench/comet/definitions"),
  () => import("@openstbench/bleurt/definitions"),
  () => import("@openstbench/metricx/definitions"),
  () => import("@openstbench/off-target/definitions"),
  () => import("@openstbench/term-accuracy/definitions"),
];

const OTHERS = [
  () => import("@openstbench/suber/definitions"),
  () => import("@openstbench/subtitle-limits/definitions"),
  () => import("@openstbench/utmos/definitions"),
  () => import("@openstbench/dnsmos/definitions"),
  () => import("@openstbench/wer/definitions"),
  () => import("@openstbench/speaker/definitions"),
  () => import("@openstbench/emotion/definitions"),
  () => import("@openstbench/events/definitions"),
  () => import("@openstbench/temporal/definitions"),
  () => import("@openstbench/latency/definitions"),
];

type Load = (typeof OF_TEXT | typeof OTHERS)[number];
type BuiltIn = Awaited<ReturnType<Load>>["definitions"][number];

/** The roles of the built-in models. A plugin may add its own. */
export type ModelRole = typeof recogniser.role | NonNullable<BuiltIn["model"]>["role"];

/** `import()` resolves its specifier anew each time, which would add up over a run with many metrics. */
const loaded = new Map<Load, readonly MetricDefinition[]>();

async function* definitionsOf(packages: readonly Load[]): AsyncGenerator<MetricDefinition> {
  for (const load of packages) {
    if (!loaded.has(load)) loaded.set(load, (await load()).definitions);
    yield* loaded.get(load)!;
  }
}

const asrFormOnce = remembering((text: MetricDefinition) => asrFormOf(text));

export async function* builtInDefinitions(): AsyncGenerator<MetricDefinition> {
  yield* definitionsOf(OF_TEXT);
  for await (const text of definitionsOf(OF_TEXT)) yield asrFormOnce(text);
  yield* definitionsOf(OTHERS);
}

/** What the umbrella brings that a metric's own package does not depend on. */
export const INSTALLED = {
  async tokenizerNamed(name: unknown) {
    if (name === "ja-mecab") return (await import("@openstbench/tokenizer-ja")).lazyJaTokenizer;
    return name === "ko-mecab" ? (await import("@openstbench/tokenizer-ko")).lazyKoTokenizer : undefined;
  },
};
