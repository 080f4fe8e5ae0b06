import type { Run } from "@openstbench/core";
import { MOST_RECORDS } from "../page-data.ts";
import { type PageSettings, pageData, pageHtml } from "../page-html.ts";
import { fairShare } from "../thinning.ts";
import { measuresOf } from "./measures.ts";
import { suiteData } from "./page-data.ts";
import type { SuiteRuns } from "./suite.ts";
import { tabulateSuite } from "./tabulate-suite.ts";

const hasClips = ({ samples }: Run) => samples.some(({ source_audio, target_audio }) => source_audio ?? target_audio);

/** The sets share the room of one run's page, so that a suite's can be mailed too. */
export function suiteHtml(suite: SuiteRuns, settings: PageSettings): Iterable<string> {
  const measures = measuresOf(suite);
  const data = suiteData(suite, measures);
  const runs = [...suite.runs.values()];
  const mostRecords = fairShare(
    runs.map(({ samples }) => samples.length),
    MOST_RECORDS,
  );
  const audioShares = Math.max(1, runs.filter(hasClips).length);
  const ofOneSet = { ...settings, audioBudgetBytes: settings.audioBudgetBytes / audioShares };
  // One set at a time, so that its data is let go before the next is made.
  function* blocks(): Generator<[string, object]> {
    const audio = { clips: 0, linked: 0, neededBytes: 0 };
    for (const [place, run] of runs.entries()) {
      const { data: ofSet, tally } = pageData(run, ofOneSet, mostRecords);
      audio.clips += tally.clips;
      audio.linked += tally.linked;
      audio.neededBytes = Math.max(audio.neededBytes, audioShares * tally.neededBytes);
      yield [`set-${place}`, ofSet];
    }
    settings.onAudio?.(audio);
    yield* Object.entries({ "chart-options": settings.charts, suite: data, audio });
  }
  return pageHtml(data.names, tabulateSuite(suite, measures), blocks());
}
