import {
  type Finding,
  type Metric,
  measureTogether,
  OptionError,
  type Progress,
  type Sample,
  type SampleField,
  type Skip,
} from "@openstbench/core";
import { checkOptions, disposable, FLAG, LANGUAGE, trimWhitespace, withWarnings } from "@openstbench/core/internal";
import { TEXT_NORM } from "@openstbench/text-norm/internal";
import { normalizedSample, normalizerOf, type ThroughAsrOptions } from "./comparable.ts";

const EMPTY_TRANSCRIPT: Skip = { skipped: "no-output", reason: "the transcript is empty" };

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
  checkOptions("throughAsr", options, { textNorm: TEXT_NORM, targetLang: LANGUAGE, normalize: FLAG });
  const normalizer = normalizerOf(options);
  if (!metric.needs.includes("hypothesis")) {
    throw new OptionError({
      problem: `${metric.id} does not score a hypothesis, so it has no asr- form.`,
      remedy: "Wrap a text metric, such as BLEU or COMET.",
    });
  }
  const id = `asr-${metric.id}`;
  const needs = withTranscript(metric.needs);
  const norm = normalizer?.name ?? "none";

  function asText(sample: Sample): Sample {
    const heard = { ...sample, hypothesis: trimWhitespace(sample.asrText ?? "") };
    return normalizer ? normalizedSample(heard, normalizer) : heard;
  }

  const warningsAbout = ({ asrText = "", references = [] }: Sample) =>
    normalizer?.warningsAbout([asrText, ...references]) ?? [];

  /** A span in a normalised text has no place in the transcript as it is stored. */
  const inTranscript = ({ span, ...finding }: Finding): Finding =>
    span && !normalizer ? { ...finding, span } : finding;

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
      return measureTogether(needs, samples.map(withoutEmptyTranscript), async (spoken) =>
        (await metric.measure(spoken.map(asText), inner)).map((outcome, at) =>
          withWarnings(outcome, warningsAbout(spoken[at]!)),
        ),
      );
    },
    missing: metric.missing && ((sample) => metric.missing!(asText(sample))),
    beforeMissing: metric.beforeMissing?.bind(metric),
    dataSignature: metric.dataSignature?.bind(metric),
    aggregate: metric.aggregate.bind(metric),
    scoreSample: metric.scoreSample?.bind(metric),
    skipOf: metric.skipOf?.bind(metric),
    details: metric.details?.bind(metric),
    findings: metric.findings && ((stats) => metric.findings!(stats).map(inTranscript)),
    warnings: (stats) => [...(metric.warnings?.(stats) ?? []), ...(normalizer?.warnings() ?? [])],
    check: metric.check?.bind(metric),
    close: metric.close?.bind(metric),
  });
}
