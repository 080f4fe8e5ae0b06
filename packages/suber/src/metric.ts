import {
  type Metric,
  ModelError,
  measureEach,
  type Outcome,
  pooled,
  type SampleWith,
  type Skip,
  type SubtitlePair,
  skipForError,
} from "@openstbench/core";
import { withWarnings } from "@openstbench/core/internal";
import { skipIfTextless } from "@openstbench/subtitles/internal";
import { type Accounts, compare, measureWhole, totalOf } from "./compare.ts";
import { detailsOf, editsAndLength, type SuberStats, scoreOf, sumOf } from "./counts.ts";
import { idOf, isLazy, type Settings, type SuberMetricOptions, settingsFrom, signatureOf } from "./settings.ts";

const NEEDS = ["hypothesisCues", "referenceCues"] as const;

const ONE_REFERENCE = {
  code: "one-reference",
  message: "SubER takes one reference, so only the first that was given as subtitles is used.",
};

function compareOrSkip(pair: SubtitlePair, settings: Settings): Accounts | Skip {
  try {
    return compare(pair, settings);
  } catch (error) {
    return skipForError(error);
  }
}

/**
 * SubER under the metric contract. Each `wholeSubtitles` is compared once, and a sample has the edits of its own cues.
 * A sample without it is a whole pair. A lazy tokenizer is loaded by the first `measure`.
 */
export function suberMetric(options: SuberMetricOptions = {}): Metric<SuberStats> {
  const given = settingsFrom(options);
  const id = idOf(given);
  let { tokenizer } = given;
  const compared = new WeakMap<SubtitlePair, Accounts | Skip>();

  async function loadTokenizer(): Promise<void> {
    if (isLazy(tokenizer)) tokenizer = await tokenizer.load();
  }

  function settings(): Settings {
    if (!isLazy(tokenizer)) return { ...given, tokenizer };
    throw new ModelError({ problem: "SubER's tokenizer is not loaded yet", remedy: "Call measure() first." });
  }

  function measureOne(sample: SampleWith<(typeof NEEDS)[number]>): Outcome<SuberStats> {
    const { hypothesisCues: hypothesis, referenceCues: reference, wholeSubtitles: whole } = sample;
    if (whole === undefined) return measureWhole({ hypothesis, reference }, settings());
    const accounts = compared.get(whole) ?? compareOrSkip(whole, settings());
    compared.set(whole, accounts);
    return "skipped" in accounts ? accounts : totalOf({ hypothesis, reference }, accounts);
  }

  function measureAndWarn(sample: SampleWith<(typeof NEEDS)[number]>): Outcome<SuberStats> {
    const outcome = skipIfTextless(sample.wholeSubtitles) ?? measureOne(sample);
    return withWarnings(outcome, (sample.references?.length ?? 0) > 1 ? [ONE_REFERENCE] : []);
  }

  return {
    id,
    label: given.cased ? "SubER-cased" : "SubER",
    dimension: "translation",
    better: "lower",
    bounds: [0, Infinity],
    needs: NEEDS,
    reads: [...NEEDS, "wholeSubtitles", "references"],
    signature: async () => signatureOf(given),
    measure: (samples, context) =>
      loadTokenizer().then(() => measureEach({ id, needs: NEEDS }, samples, measureAndWarn, context)),
    ...pooled({ terms: editsAndLength, score: scoreOf }),
    beforeMissing: loadTokenizer,
    missing: ({ referenceCues = [] }) => measureWhole({ hypothesis: [], reference: referenceCues }, settings()).stats,
    details: (stats) => detailsOf(sumOf(stats)),
  };
}
