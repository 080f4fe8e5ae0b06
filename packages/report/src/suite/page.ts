import type { Run } from "@openstbench/core";
import { MOST_RECORDS, type PageRoom, pageData } from "../page-data.ts";
import { pageHtml } from "../page-html.ts";
import type { SuitePageData } from "../page-types.ts";
import { measuresOf } from "./measures.ts";
import { suitePlots } from "./plots.ts";
import type { SuiteRuns } from "./suite.ts";
import { tabulateSuite } from "./tabulate-suite.ts";

const hasClips = ({ samples }: Run) => samples.some(({ source_audio, target_audio }) => source_audio ?? target_audio);

/** The most that one set may hold for all to stay within `total`. What a small set leaves goes to the larger ones. */
function fairShare(sizes: readonly number[], total: number): number {
  let left = total;
  for (const [place, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - place);
    if (size > share) return share;
    left -= size;
  }
  return total;
}

/** The sets share the room of one run's page, so that a suite's can be mailed too. */
export function suiteHtml(suite: SuiteRuns, { audioBudgetBytes, folder }: PageRoom): Iterable<string> {
  const measures = measuresOf(suite);
  const tables = tabulateSuite(suite, measures);
  const runs = [...suite.runs.values()];
  const sizes = runs.map(({ samples }) => samples.length);
  const room = {
    audioBudgetBytes: audioBudgetBytes / Math.max(1, runs.filter(hasClips).length),
    mostRecords: fairShare(sizes, MOST_RECORDS),
    folder,
  };
  const sets = [...suite.runs].map(([name, { result }]) => ({ name, warningCount: result.warnings.length }));
  const data: SuitePageData = { ...suitePlots(suite, measures), tables, sets };
  // One set at a time, so that its data is let go before the next is made.
  function* blocks(): Generator<[string, object]> {
    yield ["suite", data];
    for (const [place, run] of runs.entries()) yield [`set-${place}`, pageData(run, room)];
  }
  return pageHtml(data.names, tables, blocks());
}
