/** Charts as files, drawn by the page's own code with no browser. */
import { pathToFileURL } from "node:url";
import type { Run } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { builtFile } from "./built-file.ts";
import { CHART_OPTIONS, type ChartOptions, checkedChartOptions } from "./chart-options.ts";
import type { FigureDrawers } from "./page-types.ts";
import type { SuiteRuns } from "./suite/suite.ts";

async function drawersFor(caller: string, options: ChartOptions) {
  checkOptionNames(caller, options, CHART_OPTIONS);
  const charts = checkedChartOptions(options);
  const { href } = pathToFileURL(builtFile("figures.js"));
  return { charts, drawers: (await import(/* webpackIgnore: true */ href)) as FigureDrawers };
}

/** Every chart of a run as SVG, by file name: for each metric, and for the whole and each target language. */
export async function reportFigures(run: Run, options: ChartOptions = {}): Promise<Map<string, string>> {
  const { charts, drawers } = await drawersFor("reportFigures", options);
  const { runData } = await import("./page-data.ts");
  // Only the chart along a talk needs every sample.
  const hasTalks = run.samples.some(({ trace }) => trace?.sentence);
  return drawers.runFigures(runData(run, hasTalks ? Infinity : undefined).data, charts);
}

/** The charts over a suite's sets as SVG, by file name: the radar, quality against latency, and each aspect. */
export async function suiteFigures(suite: SuiteRuns, options: ChartOptions = {}): Promise<Map<string, string>> {
  const { charts, drawers } = await drawersFor("suiteFigures", options);
  const { suiteData } = await import("./suite/page-data.ts");
  return drawers.suiteFigures(suiteData(suite), charts);
}
