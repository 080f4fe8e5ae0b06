import { OptionError, type Run } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { CHART_OPTIONS, type ChartOptions, checkedChartOptions } from "./chart-options.ts";
import type { PageSettings } from "./page-html.ts";
import type { SuiteRuns } from "./suite/suite.ts";

/** The page's charts, and how much audio it carries within itself. */
export type ReportPageOptions = ChartOptions & {
  /** How many bytes audio may add to the page: 15 MB by default. Clips beyond that are linked. */
  readonly audioBudgetBytes?: number;
  /** Where the page will be saved, so that links to audio can be relative. Without it they are `file:` addresses. */
  readonly folder?: string;
};

/** Leaves room under the 25 MB that mail servers commonly take, after a mail's own encoding. */
const AUDIO_BUDGET_BYTES = 15_000_000;

type OnAudio = PageSettings["onAudio"];

function settingsOf(caller: string, options: ReportPageOptions, onAudio: OnAudio): PageSettings {
  checkOptionNames(caller, options, ["audioBudgetBytes", "folder", ...CHART_OPTIONS]);
  const { audioBudgetBytes = AUDIO_BUDGET_BYTES, folder } = options;
  if (audioBudgetBytes >= 0) return { audioBudgetBytes, folder, charts: checkedChartOptions(options), onAudio };
  throw new OptionError({
    problem: `the audio budget is ${audioBudgetBytes}`,
    remedy: "Give a number of bytes, or 0 to link every clip.",
  });
}

/** For writing a page to a file without holding all of it. */
export async function reportPagePieces(run: Run, options: ReportPageOptions, onAudio?: OnAudio) {
  const settings = settingsOf("reportPage", options, onAudio);
  return (await import("./page-html.ts")).runHtml(run, settings);
}

export async function suitePagePieces(suite: SuiteRuns, options: ReportPageOptions, onAudio?: OnAudio) {
  const settings = settingsOf("suitePage", options, onAudio);
  return (await import("./suite/page.ts")).suiteHtml(suite, settings);
}

/** The run as one HTML file that works offline. Audio files are read as they are, and never decoded. */
export async function reportPage(run: Run, options: ReportPageOptions = {}): Promise<string> {
  return [...(await reportPagePieces(run, options))].join("");
}

/** A suite as one such file: the aspects, their charts, and each set's own page. The sets share the audio budget. */
export async function suitePage(suite: SuiteRuns, options: ReportPageOptions = {}): Promise<string> {
  return [...(await suitePagePieces(suite, options))].join("");
}
