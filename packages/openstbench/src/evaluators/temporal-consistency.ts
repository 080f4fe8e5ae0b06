import type { Sample, WorkContext } from "@openstbench/core";
import { checkOptions, FLAG, roundHalfEven } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";
import { slc } from "@openstbench/temporal";
import { Evaluator, lackingInput, loadForEvaluator, oneSystem } from "./evaluator.ts";
import { type Clips, INPUT, WORK_RULES } from "./options.ts";
import { type EvaluatorResult, fourDecimals, resultOf } from "./results.ts";

/** By what share of its source's length an output may differ and still comply. */
export type TemporalConsistencyEvaluatorOptions = WorkContext & {
  /** Each from 0 up to but not including 1. Default: 0.2 and 0.4. */
  readonly thresholds?: readonly number[];
};

/** The clips whose lengths are compared, pair by pair. */
export type TemporalConsistencyInputs = {
  readonly sourceAudio: Clips;
  readonly targetAudio: Clips;
  readonly sampleIds?: Input<string | number>;
  /** Has no effect: nothing is ever printed. */
  readonly verbose?: boolean;
};

/** The share of pairs within each threshold, under OpenSTBench 1.3.0's keys. */
export type TemporalConsistencyResult = EvaluatorResult<`Duration_Consistency_SLC_${number}`>;

type SampleDiagnostics = {
  readonly sample_index: number;
  readonly sample_id: string;
  /** `null` where a clip of the pair could not be read. */
  readonly source_duration_ms: number | null;
  readonly target_duration_ms: number | null;
} & (
  | { readonly valid: true; readonly duration_ratio: number; readonly slc_hits: Readonly<Record<string, boolean>> }
  | { readonly valid: false; readonly skip_reason: string }
);

/** Each pair's durations and hits, or why it was left out. Given with `returnDiagnostics`. */
export type TemporalConsistencyDiagnostics = {
  readonly num_samples: number;
  readonly num_evaluated: number;
  readonly num_skipped: number;
  readonly thresholds: readonly number[];
  readonly samples: readonly SampleDiagnostics[];
};

const isThreshold = (value: unknown) => typeof value === "number" && value >= 0 && value < 1;

/** Python writes 0 as `0.0`. */
const suffixOf = (threshold: number) => (threshold === 0 ? "0.0" : String(threshold)) as `${number}`;

/** Speech length compliance: the share of outputs that last about as long as their source. */
export class TemporalConsistencyEvaluator extends Evaluator {
  /** Sorted, without repeats. */
  readonly thresholds: readonly number[];

  constructor(options: TemporalConsistencyEvaluatorOptions = {}) {
    const areThresholds = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(isThreshold);
    checkOptions("TemporalConsistencyEvaluator", options, {
      ...WORK_RULES,
      thresholds: [areThresholds, "a list of numbers from 0 to below 1"],
    });
    super(options);
    this.thresholds = [...new Set(options.thresholds ?? [0.2, 0.4])].sort((a, b) => a - b);
  }

  evaluateAll(
    inputs: TemporalConsistencyInputs & { readonly returnDiagnostics?: false },
  ): Promise<TemporalConsistencyResult>;
  evaluateAll(
    inputs: TemporalConsistencyInputs & { readonly returnDiagnostics: true },
  ): Promise<[TemporalConsistencyResult, TemporalConsistencyDiagnostics]>;
  async evaluateAll(inputs: TemporalConsistencyInputs & { readonly returnDiagnostics?: boolean }) {
    checkOptions("evaluateAll", inputs, {
      sourceAudio: INPUT,
      targetAudio: INPUT,
      sampleIds: INPUT,
      verbose: FLAG,
      returnDiagnostics: FLAG,
    });
    const { sourceAudio, targetAudio, sampleIds, returnDiagnostics } = inputs;
    if (sourceAudio === undefined || targetAudio === undefined)
      throw lackingInput("SLC", "sourceAudio and targetAudio");
    const loaded = await loadForEvaluator({ sourceAudio, targetAudio: oneSystem(targetAudio), ids: sampleIds });
    const wanted = this.thresholds.map((threshold) => ({
      key: `Duration_Consistency_SLC_${suffixOf(threshold)}` as const,
      id: `slc-${threshold}`,
    }));
    const { scores, warnings } = await this.score(loaded, wanted);
    const result = resultOf(scores, warnings, fourDecimals);
    if (!returnDiagnostics) return result;

    const goesByIndex = sampleIds === undefined && Array.isArray(sourceAudio) && Array.isArray(targetAudio);
    const samples: SampleDiagnostics[] = [];
    for (const [index, sample] of loaded.systems[0]!.samples.entries()) {
      samples.push(await this.#diagnose(sample, index, goesByIndex ? String(index) : sample.id));
    }
    const evaluated = samples.filter(({ valid }) => valid).length;
    const counts = { num_samples: samples.length, num_evaluated: evaluated, num_skipped: samples.length - evaluated };
    return [result, { ...counts, thresholds: this.thresholds, samples }];
  }

  async #diagnose(
    { sourceAudio: source, targetAudio: target }: Sample,
    index: number,
    id: string,
  ): Promise<SampleDiagnostics> {
    const { thresholds } = this;
    const pair = source && target ? (await slc([{ source, target }], { thresholds })).samples[0] : undefined;
    const described = {
      sample_index: index,
      sample_id: id,
      source_duration_ms: pair?.sourceMs === undefined ? null : fourDecimals(pair.sourceMs),
      target_duration_ms: pair?.targetMs === undefined ? null : fourDecimals(pair.targetMs),
    };
    if (pair === undefined) return { ...described, valid: false, skip_reason: "missing_audio" };
    if ("skipped" in pair) {
      const reason = pair.sourceMs === undefined ? pair.skipped.replaceAll("-", "_") : "non_positive_duration";
      return { ...described, valid: false, skip_reason: reason };
    }
    const hits = Object.fromEntries(thresholds.map((threshold) => [suffixOf(threshold), pair.hits[threshold]!]));
    return { ...described, valid: true, duration_ratio: roundHalfEven(pair.ratio, 6), slc_hits: hits };
  }
}
