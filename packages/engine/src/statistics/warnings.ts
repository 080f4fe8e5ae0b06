import type { Comparison, ResultWarning, Warning } from "@openstbench/core";
import { groupedBy, messageOf, SIGNIFICANCE_LEVEL } from "@openstbench/core/internal";
import type { Measurements } from "../measurements.ts";
import { LENGTHS_DIFFER } from "./source-lengths.ts";
import { type Stratum, strataOf } from "./strata.ts";
import { byLanguage } from "./test-set.ts";
import { NO_UNIT } from "./units.ts";

const TOO_FEW_DRAWS = "too-few-draws";

/** Stored runs that are put side by side have different samples. */
export const SAMPLES_DIFFER = "samples-differ";

/** What a stored run says of these need not hold with other draws, or beside other systems. */
export const isWorkedOutAnew = ({ code }: Warning) => [TOO_FEW_DRAWS, NO_UNIT, LENGTHS_DIFFER].includes(code);

function warningsAbout({ metric, stats }: Stratum): readonly Warning[] {
  try {
    return stats.length === 0 ? [] : (metric.warnings?.(stats) ?? []);
  } catch (error) {
    return [{ code: "metric-error", message: `Its checks of the set threw: ${messageOf(error)}` }];
  }
}

/** What the metrics have to say about each system's samples as a whole. */
export function warningsAboutSets({ metrics, systems }: Measurements): ResultWarning[] {
  return systems.flatMap(({ name, records }) => {
    const languages = byLanguage(records);
    return metrics
      .flatMap((metric) => strataOf(metric, languages, (at) => records[at]!.stats[metric.id]))
      .flatMap((stratum) => warningsAbout(stratum).map((it) => ({ ...it, system: name, metric: stratum.metric.id })));
  });
}

/** No p-value is below 1 / (draws + 1), and Holm's correction multiplies the smallest by the number of tests. */
export function warningsAboutDraws(pairs: readonly Comparison[], draws: number): ResultWarning[] {
  const corrected = pairs.filter(({ pHolm }) => pHolm !== undefined);
  const tests = Math.max(0, ...[...groupedBy(corrected, ({ metric }) => metric).values()].map(({ length }) => length));
  if (tests / (draws + 1) < SIGNIFICANCE_LEVEL) return [];
  const message = `With Holm's correction over ${tests} pairs, ${draws} draws cannot tell any two systems apart in the ranks. Ask for ${Math.ceil((2 * tests) / SIGNIFICANCE_LEVEL)} or more.`;
  return [{ code: TOO_FEW_DRAWS, message }];
}
