// The options that say which samples of a data set are read, and under which labels.
import { OptionError } from "@openstbench/core";
import { checkOptions, FLAG, isRecord, type OptionRule, oneOf, optionWord } from "@openstbench/core/internal";
import type { DatasetInputs } from "./inputs.ts";
import { LAYOUTS } from "./layouts/catalogue.ts";

const text = (expected: string): OptionRule => [(value) => typeof value === "string" && value !== "", expected];

const isLabelTable = (value: unknown) =>
  isRecord(value) && Object.values(value).every((to) => to === null || typeof to === "string");

export const SELECTION_KEYS = ["layout", "split", "limit", "labels", "inlineEvents", "clipFolder"] as const;

const RULES: Record<(typeof SELECTION_KEYS)[number], OptionRule> = {
  layout: oneOf(Object.keys(LAYOUTS)),
  split: text('the name of a split, such as "test"'),
  limit: [(value) => Number.isInteger(value) && Number(value) > 0, "a whole number, 1 or more"],
  labels: [isLabelTable, 'an object from the data set\'s labels to classes, such as { calm: "neutral", tsk: null }'],
  inlineEvents: FLAG,
  clipFolder: text("the path of a folder"),
};

/** `cuts` says that outputs are for whole recordings. */
export function checkSelection(inputs: DatasetInputs, cuts: boolean): void {
  const { manifest, layout, split, limit, labels, inlineEvents, clipFolder } = inputs;
  checkOptions("the test set", { layout, split, limit, labels, inlineEvents, clipFolder }, RULES);
  if (layout !== undefined && manifest === undefined) {
    const remedy = `Give its path as ${optionWord("manifest")}.`;
    throw new OptionError({ problem: `the layout ${layout} needs a download to read`, remedy });
  }
  if (split !== undefined && layout === undefined) {
    const remedy = `Name the data set with ${optionWord("layout")}, or leave out ${optionWord("split")}.`;
    throw new OptionError({ problem: "only a download that is read by its layout has splits", remedy });
  }
  if (limit !== undefined && cuts) {
    const problem = "a limit would end within a recording, whose output is cut into all its sentences";
    const remedy = `Leave out ${optionWord("limit")}. For a shorter run, give the references and segments of fewer recordings.`;
    throw new OptionError({ problem, remedy });
  }
}
