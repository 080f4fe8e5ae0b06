import type { Result } from "@openstbench/core";
import { narrowed } from "../../src/narrowed.ts";
import { own } from "../../src/numbers.ts";
import type { PageSample, PageScope, RunData } from "../../src/page-types.ts";
import { metricsInOrder } from "../../src/score-table.ts";
import { type PlottedMetric, plottedMetric } from "./plotted.ts";
import type { ShownSystem } from "./systems.ts";

/** `place` is the system's index in the run, and so in a sample's outputs. */
export type RunSystem = ShownSystem & { readonly place: number };

/** One run under the reader's filters. */
export type RunView = {
  readonly data: RunData;
  readonly scope: PageScope;
  readonly result: Result;
  readonly systems: readonly RunSystem[];
  readonly metrics: readonly PlottedMetric[];
  /** Those of the scope that the page holds. */
  readonly samples: readonly PageSample[];
};

export function runView(data: RunData, scope: PageScope, chosen: readonly ShownSystem[]): RunView {
  const { frame, headlines } = data;
  const result = narrowed(
    frame,
    scope,
    chosen.map(({ name }) => name),
  );
  const systems = result.systems.map(({ name }) => ({
    ...chosen.find((system) => system.name === name)!,
    place: frame.names.indexOf(name),
  }));
  const metrics = metricsInOrder(result).map(([id, info]) =>
    plottedMetric(result, systems, {
      id,
      info,
      isHeadline: headlines.includes(id),
      sampleScores: systems.map(({ place }) => own(scope.distributions, id)![place]!),
      frame,
      scope,
    }),
  );
  const scopePlace = data.scopes.indexOf(scope);
  const samples = data.samples.filter(({ scopes }) => scopes.includes(scopePlace));
  return { data, scope, result, systems, metrics, samples };
}
