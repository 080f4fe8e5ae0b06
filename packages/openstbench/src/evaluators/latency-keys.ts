// The latency metrics under OpenSTBench 1.3.0's names.
import type { Run, Sample } from "@openstbench/core";
import type { Scored, Wanted } from "./evaluator.ts";
import { type EvaluatorResult, resultOf, unrounded } from "./results.ts";

const LAGS = [
  { id: "start-offset", name: "StartOffset", key: "First_Audio_Delay_(StartOffset_ms)" },
  { id: "atd", name: "ATD", key: "Overall_Translation_Delay_(ATD_ms)" },
  { id: "custom-atd", name: "CustomATD", key: "End_Action_Delay_(CustomATD_ms)" },
] as const;

const RATES = [
  { id: "rtf", name: "RTF", key: "Real_Time_Factor_(RTF)", records: undefined },
  { id: "model-rtf", name: "ModelGenerateRTF", key: "Model_Generate_RTF", records: "modelMs" },
  { id: "compute-rtf", name: "ComputeRTF", key: undefined, records: "computeMs" },
] as const;

type MainKey = NonNullable<(typeof LAGS | typeof RATES)[number]["key"]>;

type Diagnostics = {
  readonly evaluated_instances: number;
  readonly skipped_instances: number;
  readonly skipped_instance_ids_by_reason: Readonly<Record<string, readonly number[]>>;
};

/** The lags and rates of the latest run, under OpenSTBench 1.3.0's keys. */
export type LatencyResult = EvaluatorResult<MainKey> & {
  /** Plain and computation-aware (`_CA`) values side by side, with `ComputeRTF`, the cost of computing alone. */
  readonly detailed_all_metrics?: Readonly<Record<string, number | null>>;
  readonly detailed_metric_diagnostics?: Readonly<Record<string, Diagnostics>>;
};

type Choices = { readonly computationAware?: boolean; readonly showAllMetrics?: boolean };

const bothForms = (key: string, id: string) => [
  { key, id },
  { key: `${key}_CA`, id: `${id}-ca` },
];

export function wantedMetrics(samples: readonly Sample[], { aligned }: { aligned: boolean }): Wanted<string>[] {
  const rates = RATES.filter(({ records }) => !records || samples.some(({ trace }) => trace?.[records] !== undefined));
  return [
    ...LAGS.flatMap(({ name, id }) => bothForms(name, id)),
    ...(aligned ? LAGS : []).flatMap(({ name, id }) => bothForms(`${name}_SpeechAlign`, `${id}-speech-align`)),
    ...rates.map(({ name, id }) => ({ key: name, id })),
  ];
}

function diagnosticsOf({ samples }: Run, id: string): Diagnostics {
  const byReason: Record<string, number[]> = {};
  for (const [index, { skipped }] of samples.entries()) {
    const code = skipped?.[id]?.skipped;
    if (code !== undefined) byReason[code] = [...(byReason[code] ?? []), index];
  }
  const skipped = Object.values(byReason).flat().length;
  return {
    evaluated_instances: samples.length - skipped,
    skipped_instances: skipped,
    skipped_instance_ids_by_reason: byReason,
  };
}

export function latencyResultOf(
  { run, scores, warnings }: Scored<string>,
  wanted: readonly Wanted<string>[],
  { computationAware, showAllMetrics }: Choices,
): LatencyResult {
  const mainKeys = new Map<string, MainKey | undefined>([
    ...LAGS.map(({ name, key }) => [computationAware ? `${name}_CA` : name, key] as const),
    ...RATES.map(({ name, key }) => [name, key] as const),
  ]);
  const main = scores.flatMap((score) => {
    const key = mainKeys.get(score.key);
    return key === undefined ? [] : [{ ...score, key }];
  });
  const result = resultOf(main, warnings, unrounded);
  if (!showAllMetrics) return result;
  return {
    ...result,
    detailed_all_metrics: Object.fromEntries(scores.map(({ key, value }) => [key, value])),
    detailed_metric_diagnostics: Object.fromEntries(wanted.map(({ key, id }) => [key, diagnosticsOf(run, id)])),
  };
}
