import {
  type Metric,
  measureTogether,
  OptionError,
  type Progress,
  type Sample,
  type SampleField,
  type Skip,
} from "@openstbench/core";
import { checkOptions, disposable, FLAG, splitOnWhitespace, trimWhitespace } from "@openstbench/core/internal";

/** How transcript and references are made comparable before the text metric sees them. */
export type ThroughAsrOptions = {
  /** Lower-case transcript and references and delete their punctuation, as most ASR-BLEU papers do. Default: no. */
  readonly normalize?: boolean;
};

const EMPTY_TRANSCRIPT: Skip = { skipped: "no-output", reason: "the transcript is empty" };

/** Punctuation is deleted, not replaced, so `well-known` is one word. Symbols and combining marks stay. */
const lowercaseWithoutPunctuation = (text: string): string =>
  splitOnWhitespace(text.toLowerCase().replace(/\p{P}/gu, "")).join(" ");

const withTranscript = (fields: readonly SampleField[]): SampleField[] => [
  ...new Set(fields.map((field) => (field === "hypothesis" ? "asrText" : field))),
];

/**
 * The `asr-` form of a text metric: the transcript of the system's speech takes the place of its text. A sample with
 * an empty transcript is skipped as having no output, so it is left out of `value` and counted in `valueOverAll`.
 */
export function throughAsr<Stats>(
  metric: Metric<Stats>,
  options: ThroughAsrOptions = {},
): Metric<Stats> & AsyncDisposable {
  checkOptions("throughAsr", options, { normalize: FLAG });
  const { normalize = false } = options;
  if (!metric.needs.includes("hypothesis")) {
    throw new OptionError({
      problem: `${metric.id} does not score a hypothesis, so it has no asr- form.`,
      remedy: "Wrap a text metric, such as BLEU or COMET.",
    });
  }
  const id = `asr-${metric.id}`;
  const needs = withTranscript(metric.needs);
  const norm = normalize ? "lc-nopunct" : "none";

  function asText(sample: Sample): Sample {
    const hypothesis = trimWhitespace(sample.asrText ?? "");
    if (!normalize) return { ...sample, hypothesis };
    const references = sample.references?.map(lowercaseWithoutPunctuation);
    return { ...sample, hypothesis: lowercaseWithoutPunctuation(hypothesis), references };
  }

  const withoutEmptyTranscript = (sample: Sample): Sample =>
    sample.asrText === undefined || trimWhitespace(sample.asrText) !== ""
      ? sample
      : { ...sample, asrText: undefined, absent: { ...sample.absent, asrText: EMPTY_TRANSCRIPT } };

  return disposable<Metric<Stats>>({
    id,
    label: `ASR-${metric.label}`,
    dimension: metric.dimension,
    better: metric.better,
    unit: metric.unit,
    bounds: metric.bounds,
    needs,
    reads: withTranscript(metric.reads),
    prefers: metric.prefers,
    costly: metric.costly && { ...metric.costly, model: metric.costly.model ?? metric },
    pass: metric.pass === undefined ? undefined : `asr-${metric.pass}|asr-norm:${norm}`,
    pooling: metric.pooling,
    signature: async (context) =>
      `asr-${await metric.signature(context)}`.replace(/(\|rev:\d+)?$/, `|asr-norm:${norm}$1`),
    async measure(samples, context = {}) {
      const onProgress: Progress = (event) =>
        context.onProgress?.(event.task === metric.id ? { ...event, task: id } : event);
      const inner = { ...context, onProgress };
      // A caller may go on to `missing`, although no sample had a transcript to pass to the metric.
      await metric.beforeMissing?.();
      return measureTogether(needs, samples.map(withoutEmptyTranscript), (spoken) =>
        metric.measure(spoken.map(asText), inner),
      );
    },
    missing: metric.missing && ((sample) => metric.missing!(asText(sample))),
    beforeMissing: metric.beforeMissing?.bind(metric),
    dataSignature: metric.dataSignature?.bind(metric),
    aggregate: metric.aggregate.bind(metric),
    scoreSample: metric.scoreSample?.bind(metric),
    skipOf: metric.skipOf?.bind(metric),
    details: metric.details?.bind(metric),
    warnings: metric.warnings?.bind(metric),
    check: metric.check?.bind(metric),
    close: metric.close?.bind(metric),
  });
}
