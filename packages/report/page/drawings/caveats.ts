/** Sentences for the caption of a chart, each with a space before it. */
import type { Score } from "@openstbench/core";
import type { PlottedMetric } from "../../src/plotted.ts";
import type { ShownSystem } from "./ink.ts";

/** `opening` and then the names, if there are any. */
export const naming = (opening: string, named: readonly { readonly label: string }[], ending = "") =>
  named.length > 0 ? ` ${opening} ${named.map(({ label }) => label).join(", ")}${ending}.` : "";

export const coverageCaveat = (shown: readonly PlottedMetric[]) =>
  naming(
    "Not every sample was scored by",
    shown.filter(({ isPartial }) => isPartial),
    ": see the table's notes",
  );

/** For a chart of the systems' scores, which counts missing outputs or leaves the score out. */
export function verdictCaveat(systems: readonly ShownSystem[], shown: readonly PlottedMetric[]): string {
  const having = (has: (score: Score | null | undefined) => unknown) =>
    systems.filter((_, at) => shown.some(({ scores }) => has(scores[at])));
  const counts = having((score) => typeof score?.valueOverAll === "number").length > 0;
  return (
    coverageCaveat(shown) +
    (counts ? " Missing outputs count as empty where a metric allows." : "") +
    naming(
      "Not drawn, for leaving out too many samples:",
      having((score) => score?.incomplete),
    ) +
    naming(
      "Not drawn where they have no score:",
      having((score) => typeof score?.value !== "number"),
    )
  );
}
