import type { CutMethod, Sample, SampleField, Skip, Trace } from "@openstbench/core";
import { checkOptionNames, optionWord } from "@openstbench/core/internal";
import { DEFINITIONS, type Definition } from "./definitions.ts";
import { outputOfCut } from "./instance.ts";
import type { LatencySettings } from "./settings.ts";

type PlainId = keyof typeof DEFINITIONS;
type AwareId = { [Id in PlainId]: (typeof DEFINITIONS)[Id] extends { aware: true } ? `${Id}-ca` : never }[PlainId];

/** Computation-aware forms end in `-ca`. */
export type LatencyId = PlainId | AwareId;

/**
 * What can be said of a latency metric without making it. A computation-aware one counts the system's computing time.
 */
export type LatencyMetricInfo = {
  readonly id: LatencyId;
  readonly label: string;
  /** One line, with no full stop. */
  readonly meaning: string;
  readonly better: "lower";
  readonly unit?: string;
  readonly needs: readonly SampleField[];
  readonly computationAware: boolean;
  /** Whether a table shows it unasked. */
  readonly headline: boolean;
};

export type Entry = { readonly info: LatencyMetricInfo; readonly definition: Definition };

function entriesOf([id, definition]: [string, Definition]): Entry[] {
  const { label, meaning, unit, headline = false } = definition;
  const needs: SampleField[] = definition.output === "spoken" ? ["trace", "wordTimes"] : ["trace"];
  const plain = { id, label, meaning, better: "lower", unit, needs, computationAware: false, headline };
  const aware = {
    ...plain,
    id: `${id}-ca`,
    label: `${label} (CA)`,
    meaning: `${label} with the time of computation counted`,
    computationAware: true,
  };
  return (definition.aware ? [plain, aware] : [plain]).map((info) => ({ info: info as LatencyMetricInfo, definition }));
}

export const ENTRIES: readonly Entry[] = Object.entries(DEFINITIONS).flatMap(entriesOf);

/** Every latency metric, in the order of a table. */
export const LATENCY_METRICS: readonly LatencyMetricInfo[] = ENTRIES.map(({ info }) => info);

const skip = (skipped: string, reason: string): Skip => ({ skipped, reason });

const NOT_RECORDED = {
  wallMs: skip("no-wall-time", "the log has no wall time"),
  modelMs: skip("no-model-time", "the system reported no model time"),
  computeMs: skip("no-compute-time", "the log has no computation time"),
  erasures: skip("no-erasures", "the log does not record what the system took back"),
};

export const recordsTime = ({ records }: Definition) => records !== undefined && records !== "erasures";

export function cutFor({ form }: Definition, { mweralign }: LatencySettings): CutMethod | undefined {
  if (form === "min-wer") return mweralign === "1.0.1" ? "min-wer-1.0.1" : "min-wer";
  return form === "short" ? undefined : form;
}

/** The output that a metric measures in a trace, or why the metric is not for such a trace. */
export function outputFor(
  { info, definition }: Entry,
  trace: Trace,
  settings: LatencySettings,
): Trace["output"] | Skip {
  const cut = cutFor(definition, settings);
  if (definition.form === "short" && trace.sentence !== undefined) {
    const instead = trace.output.kind === "speech" ? "ear-voice-span" : "long-yaal or stream-laal";
    return skip("long-form", `this metric is for single utterances; use ${instead}`);
  }
  if (cut !== undefined && trace.sentence === undefined) {
    const segments = optionWord("segments", undefined, 'the "segments" of loadInputs()');
    return skip("short-form", `this metric is for long recordings; give their sentences with ${segments}`);
  }
  const output = cut === undefined ? trace.output : outputOfCut(trace, cut);
  const kind = definition.output === "spoken" ? "speech" : definition.output;
  if (kind !== undefined && kind !== trace.output.kind) {
    return skip(`not-${kind}-output`, `this metric is for ${kind} output`);
  }
  if (output === undefined) return skip("other-cut", `the recording was not cut by the rule ${cut}`);
  const { records } = definition;
  if (records !== undefined && trace[records] === undefined) return NOT_RECORDED[records];
  if (trace.sourceType === "text" && (info.computationAware || recordsTime(definition))) {
    return skip("text-source", "the source is text, whose tokens cannot be set against computation time");
  }
  if (info.computationAware && output.elapsedMs === undefined && output.delays.length > 0) {
    return skip("no-elapsed", "the log has no computation-aware times");
  }
  return output;
}

export function applies(entry: Entry, sample: Sample, headline = false): boolean {
  const { trace, wordTimes, targetAudio } = sample;
  if (trace === undefined) return false;
  if (entry.info.computationAware && trace.clock === undefined) return false;
  // Finding word times takes a model, so a table shows those forms unasked only when the times are given.
  if (entry.definition.output === "spoken" && !(wordTimes ?? (headline ? undefined : targetAudio))) return false;
  return (["1.4.0", "1.0.1"] as const).some((mweralign) => "kind" in outputFor(entry, trace, { mweralign }));
}

type IdOptions = { headline?: boolean | undefined };

/** The ids that some of these samples allow; with `headline`, only those that a table shows unasked. */
export function latencyIdsFor(samples: readonly Sample[], options: IdOptions = {}): LatencyId[] {
  checkOptionNames("latencyIdsFor", options, ["headline"]);
  const { headline = false } = options;
  const wanted = ENTRIES.filter(({ info }) => info.headline || !headline);
  return wanted
    .filter((entry) => samples.some((sample) => applies(entry, sample, headline)))
    .map(({ info }) => info.id);
}
