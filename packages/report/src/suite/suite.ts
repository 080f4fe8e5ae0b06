import type { Run } from "@openstbench/core";
import type { AspectChoices } from "./aspects.ts";

/** Several data sets, each scored as a run of its own, with its own metrics and its own share of the systems. */
export type SuiteRuns = {
  /** By the set's name, in the order in which to show them. */
  readonly runs: ReadonlyMap<string, Run>;
  /** The order of the systems. Any others that the runs hold follow them. */
  readonly systems?: readonly string[];
  readonly aspects?: AspectChoices;
  /** By name, why further sets have no run. The report says so. */
  readonly unscored?: Readonly<Record<string, string>>;
};

export function systemsOf({ runs, systems = [] }: SuiteRuns): string[] {
  const scored = [...runs.values()].flatMap(({ result }) => result.systems.map(({ name }) => name));
  return [...new Set([...systems, ...scored])];
}
