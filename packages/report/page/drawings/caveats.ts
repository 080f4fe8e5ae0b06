/** Sentences for the caption of a chart, each with a space before it. */
import type { Score } from "@openstbench/core";
import { firstFew } from "@openstbench/core/internal";
import type { PlottedMetric } from "../view/plotted.ts";
import type { ShownSystem } from "../view/systems.ts";

const MOST_NAMED = 6;

/** `opening` and then the names, if there are any. */
export function naming(opening: string, named: readonly { readonly label: string }[], ending = ""): string {
  const labels = named.map(({ label }) => label);
  return labels.length > 0 ? ` ${opening} ${firstFew(labels, MOST_NAMED)}${ending}.` : "";
}

const coverageCaveat = (shown: readonly PlottedMetric[]) =>
  naming(
    "Not every sample was scored by",
    shown.filter(({ isPartial }) => isPartial),
    ": see the table's notes",
  );

/** For a chart of the systems' scores, which counts missing outputs. */
export function countingCaveat(shown: readonly PlottedMetric[]): string {
  const counts = shown.some(({ scores }) => scores.some((score) => typeof score?.valueOverAll === "number"));
  return coverageCaveat(shown) + (counts ? " Missing outputs count as empty where a metric allows." : "");
}

/** The same, for one that leaves out a system which lacks any of its scores. */
export function verdictCaveat(systems: readonly ShownSystem[], shown: readonly PlottedMetric[]): string {
  const having = (has: (score: Score | undefined) => unknown) =>
    systems.filter((_, at) => shown.some(({ scores }) => has(scores[at])));
  return (
    countingCaveat(shown) +
    naming(
      "Not drawn, for leaving out too many samples:",
      having((score) => score?.incomplete),
    ) +
    naming(
      "Not drawn, for lack of a score:",
      having((score) => typeof score?.value !== "number"),
    )
  );
}
