import { InputError, type Metric, pooled, type Sample, type Warning, type WorkContext } from "@openstbench/core";
import { checkOptions, disposable, FLAG, isFlag, optionWord } from "@openstbench/core/internal";
import type { ModelOptions, ModelSettings, TranslationScores, TranslationSegment } from "@openstbench/runtime";
import {
  loadModel,
  ratingMeasurement,
  type ScoredSegment,
  scoreChecked,
  scoresOf,
} from "@openstbench/runtime/internal";
import { XCOMET_MODEL } from "./model.ts";
import { type ErrorSpan, findingOf, quoted, type SpanRating } from "./spans.ts";

/** A loaded XCOMET. */
export interface Xcomet {
  /** All segments must have references, or none. `spans` holds each one's errors, against its first reference. */
  score(
    segments: readonly TranslationSegment[],
    context?: WorkContext,
  ): Promise<TranslationScores & { readonly spans: readonly (readonly ErrorSpan[])[] }>;
  /** Releases the model's memory. */
  close(): Promise<void>;
}

/** What XCOMET makes of one sample. */
export type XcometStats = {
  readonly score: number;
  readonly withReference: boolean;
  /** Against the first reference. `written` is the hypothesis's own text from `start` to `end`. */
  readonly spans: readonly (ErrorSpan & { readonly written: string })[];
};

/** Which XCOMET checkpoint to run, where, and on what. */
export type XcometMetricOptions = ModelSettings & {
  /** `true` skips a sample with no reference, and `false` reads none. By default, a set with only some has no score. */
  readonly useReferences?: boolean;
};

const hasReference = (segment: TranslationSegment | undefined) => Boolean(segment?.references?.length);
const spansIn = ({ ratings }: ScoredSegment<SpanRating>) => ratings[0]!.spans;

function refuseMixed(segments: readonly TranslationSegment[]): void {
  const [having, lacking] = [true, false].map((has) => segments.findIndex((segment) => hasReference(segment) === has));
  if (having === -1 || lacking === -1) return;
  throw new InputError({
    problem: `segment ${having} has a reference and segment ${lacking} has none, and XCOMET scores the two kinds differently`,
    remedy: "Score the two kinds apart, or leave all the references out.",
  });
}

/** Loads `XCOMET-XL`, which is gated and non-commercial, or the `model` given. It needs the source; references are optional. */
export async function loadXcomet(options: ModelOptions = {}): Promise<Xcomet & AsyncDisposable> {
  const xcomet = await loadModel(XCOMET_MODEL, options);
  return disposable<Xcomet>({
    async score(segments, context) {
      if (Array.isArray(segments)) refuseMixed(segments);
      const scored = await scoreChecked(xcomet, segments, context);
      return { ...scoresOf(scored), spans: scored.map(spansIn) };
    },
    close: xcomet.close,
  });
}

function referencesIn(stats: readonly XcometStats[]): "all" | "some" | "none" {
  if (!stats.some(({ withReference }) => withReference)) return "none";
  return stats.every(({ withReference }) => withReference) ? "all" : "some";
}

function someReferences(): Warning {
  const option = isFlag("metricOptions") ? `${optionWord("metricOptions")} xcomet.useReferences=` : "useReferences: ";
  return {
    code: "some-references",
    message:
      "Only some samples have a reference, and XCOMET scores the others differently, so it gives no mean. " +
      `Give ${option}true to score only those that have one, or false to score all from the source.`,
  };
}

/** A blank line in a file of references is none, and to score against it would count as scoring with one. */
const withoutBlankReferences = (sample: Sample): Sample => ({
  ...sample,
  references: sample.references?.filter((reference) => reference.trim() !== ""),
});

/** The mean of scores that are all of one kind. */
const MEAN = pooled<XcometStats>({
  terms: ({ score, withReference }) => [score, 1, Number(withReference)],
  score(totals) {
    const [sum, count, withReference] = Array.from(totals) as [number, number, number];
    return count > 0 && (withReference === 0 || withReference === count) ? sum / count : null;
  },
});

/** The mean XCOMET of the hypotheses, with their error spans as `findings`. The default model is gated and non-commercial. */
export function xcometMetric(options: XcometMetricOptions = {}): Metric<XcometStats> & AsyncDisposable {
  const { useReferences, ...settings } = options;
  checkOptions("XCOMET", { useReferences }, { useReferences: FLAG });
  const measurement = ratingMeasurement(
    XCOMET_MODEL,
    settings,
    {
      id: "xcomet",
      needs: useReferences ? ["source", "references"] : ["source"],
      readsReferences: useReferences !== false,
      fields: ({ hyperparameters }) => ({
        layers: hyperparameters.layerWeights,
        refs: useReferences === false ? "ignored" : "mean",
      }),
      revision: 1,
      rater: (xcomet) => xcomet,
    },
    (scored, segment): XcometStats => ({
      score: scored.score,
      withReference: hasReference(segment),
      spans: quoted(spansIn(scored), segment.hypothesis),
    }),
  );
  return {
    ...measurement,
    ...MEAN,
    measure: (samples, context) => measurement.measure(samples.map(withoutBlankReferences), context),
    label: "XCOMET",
    dimension: "translation",
    better: "higher",
    dataSignature: (stats) => `with-reference:${referencesIn(stats)}`,
    warnings: (stats) => (referencesIn(stats) === "some" ? [someReferences()] : []),
    findings: ({ spans }) => spans.map(findingOf),
    details(stats) {
      const errors = { minor: 0, major: 0, critical: 0 };
      for (const { severity } of stats.flatMap(({ spans }) => spans)) errors[severity]++;
      return { errors };
    },
  };
}
