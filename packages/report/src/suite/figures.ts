import { builtFile } from "../built-file.ts";
import type { DrawFigures } from "../page-types.ts";
import { measuresOf } from "./measures.ts";
import type { SuiteRuns } from "./suite.ts";

/** The charts of a suite as SVG, by file name: the radar, and quality against latency. No browser is needed. */
export async function suiteFigures(suite: SuiteRuns): Promise<Map<string, string>> {
  const measures = measuresOf(suite);
  const { suitePlots } = await import("./plots.ts");
  const { drawFigures } = (await import(builtFile("figures.js").href)) as { drawFigures: DrawFigures };
  return drawFigures(suitePlots(suite, measures));
}
