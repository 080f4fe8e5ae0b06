/** Which scores of a suite stand for each aspect. */
import type { Result, Run } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { own } from "../numbers.ts";
import type { MetricLabel } from "../score-table.ts";
import { drawnOf, withVerdicts } from "../verdicts.ts";
import { ASPECT_NAMES, ASPECTS, type AspectName, assertAspectChoices, metricsFor } from "./aspects.ts";
import type { SuiteRuns } from "./suite.ts";

/** One metric on one set, standing for an aspect. */
export type Measure = {
  readonly aspect: AspectName;
  readonly set: string;
  readonly metric: string;
  readonly info: MetricLabel;
  /** The set's, held to the rule of coverage. */
  readonly result: Result;
};

/** The systems with a score that gives a verdict. */
const coveredBy = ({ result, metric }: Measure) =>
  result.systems.filter(({ scores }) => drawnOf(own(scores, metric))).map(({ name }) => name);

const valuedBy = ({ result, metric }: Measure) =>
  result.systems.filter(({ scores }) => typeof own(scores, metric)?.value === "number");

/** Sorting is stable, so measures that cover as many keep their order of preference. */
const widerFirst = (a: Measure, b: Measure) =>
  coveredBy(b).length - coveredBy(a).length || valuedBy(b).length - valuedBy(a).length;

/**
 * The widest, and any that is needed for a system which it misses, such as one that only speaks among some that only
 * write. The best that compares two systems stays too, so that adding a system of another kind takes no verdict away.
 */
function covering(candidates: readonly Measure[]): Measure[] {
  const preferred = candidates.find((measure) => coveredBy(measure).length > 1);
  const covered = new Set<string>();
  return candidates.toSorted(widerFirst).filter((measure, place) => {
    const countBefore = covered.size;
    for (const system of coveredBy(measure)) covered.add(system);
    return place === 0 || covered.size > countBefore || measure === preferred;
  });
}

const hasUnspacedLanguage = ({ samples }: Run) =>
  [...new Set(samples.map(({ target_lang }) => target_lang))].some((it) => languagePolicy(it).errorRateUnit === "cer");

function measuresIn(run: Run, set: string, aspect: AspectName, chosen: string | undefined): Measure[] {
  const ids = metricsFor(aspect, Object.keys(run.result.metrics), chosen);
  // Without spaces a whole sentence is one word, and its word errors say nothing.
  if (ids.includes("cer") && hasUnspacedLanguage(run)) ids.sort((a, b) => Number(b === "cer") - Number(a === "cer"));
  const result = withVerdicts(run.result);
  const { label, dimension } = ASPECTS[aspect];
  // A metric's `spec` can hold the paths of its owner's machine, and a measure goes into the page.
  const infoOf = (metric: string) => ({ ...result.metrics[metric]!, spec: null, dimension, aspect: label, set });
  return covering(ids.map((metric) => ({ aspect, set, metric, result, info: infoOf(metric) })));
}

/** By aspect. Within one, the set that covers the most systems comes first, and its first measure is the radar's. */
export function measuresOf(suite: SuiteRuns): Measure[] {
  checkOptionNames("a suite", suite, ["runs", "systems", "aspects", "unscored"]);
  const { runs, aspects = {} } = suite;
  assertAspectChoices(aspects);
  return ASPECT_NAMES.flatMap((aspect) => {
    const choice = aspects[aspect] ?? {};
    return [...runs]
      .filter(([set]) => choice.set === undefined || choice.set === set)
      .map(([set, run]) => measuresIn(run, set, aspect, choice.metric))
      .filter(({ length }) => length > 0)
      .sort(([a], [b]) => widerFirst(a!, b!))
      .flat();
  });
}

/** A sentence for each thing that the measures leave out, so that nothing is left out in silence. */
export function omissionsOf({ runs, aspects = {}, unscored = {} }: SuiteRuns, measures: readonly Measure[]): string[] {
  const unmeasured: AspectName[] = [];
  const byChoice = ASPECT_NAMES.flatMap((aspect) => {
    const { label } = ASPECTS[aspect];
    const { set, metric } = aspects[aspect] ?? {};
    const shown = measures.filter((measure) => measure.aspect === aspect).map((measure) => measure.set);
    const passedOver = [...runs]
      .filter(([name, { result }]) => !shown.includes(name) && metricsFor(aspect, Object.keys(result.metrics)).length)
      .map(([name]) => name);
    const choice = [metric, set].filter((name) => name !== undefined).join(" on ");
    if (shown.length === 0 && choice === "") unmeasured.push(aspect);
    return [
      shown.length === 0 && choice !== "" && `${label} is left out: it is to come from ${choice}, which has no score.`,
      passedOver.length > 0 && `${label} is also measured on ${passedOver.join(", ")}, left out here by choice.`,
    ];
  });
  const unused = [...runs.keys()].filter((set) => !measures.some((measure) => measure.set === set));
  const lost = Object.entries(unscored).map(([set, why]) => `The set ${set} is not scored: ${why}.`);
  return [
    ...lost,
    unmeasured.length > 0 &&
      `No ${lost.length > 0 ? "other " : ""}set measures ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(unmeasured)}.`,
    ...byChoice,
    unused.length > 0 && `No aspect comes from ${unused.join(", ")}.`,
    measures.some(({ metric }) => metric.startsWith("start-offset")) &&
      "The start offset says nothing of lag later in an utterance.",
  ].filter((sentence) => typeof sentence === "string");
}
