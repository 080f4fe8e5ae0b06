import {
  formatSignature,
  isSkip,
  type Metric,
  measureEach,
  OptionError,
  type Outcome,
  pooled,
  type Sample,
  type SampleWith,
  skipIfLacking,
  type Trace,
  type TraceClock,
  type Warning,
} from "@openstbench/core";
import { SIGNATURE_JOINT, totalsOf } from "@openstbench/core/internal";
import { normalizeLanguage } from "@openstbench/language-policy";
import { traceFault } from "../trace-faults.ts";
import { SPEECH_TOKEN_MS } from "./atd.ts";
import { cutFor, ENTRIES, type Entry, type LatencyId, latencyIdsFor, outputFor, recordsTime } from "./catalogue.ts";
import { Instance, NoValue, unitFor } from "./instance.ts";
import { type LatencySettings, type Settings, withDefaults } from "./settings.ts";

const REVISION = 1;

/** Which latency metric to make, and the conventions that it follows. */
export type LatencyOptions = LatencySettings & { readonly id: LatencyId };

/** One sample's share of a latency score, and the settings that came with its log. */
export type LatencyStats = {
  /** They add up over samples: for a mean they are the sample's value and 1. */
  readonly terms: readonly number[];
  readonly clock?: TraceClock;
  /** Set where the log chose the unit, and chose characters. */
  readonly timed?: "char";
  /** Set where times are in tokens of a text, and not in ms. */
  readonly source?: "text";
  /** Set where silence that was sent counted as waiting: the rule that found it. */
  readonly silence?: string;
  /** Set where speech was played from its elapsed times. */
  readonly playback?: "elapsed";
};

const termsOf = (stats: LatencyStats) => stats.terms;
const ratio = (totals: ArrayLike<number>) => (totals[1] ? totals[0]! / totals[1] : null);
const poolingOf = ({ definition }: Entry) => pooled({ terms: termsOf, score: definition.score ?? ratio });
const clocksOf = (stats: readonly LatencyStats[]) => [...new Set(stats.flatMap(({ clock }) => clock ?? []))];

/** The settings that come from the log and not from the options. */
function dataSignature(stats: readonly LatencyStats[]): string | undefined {
  const fields = (["clock", "timed", "source", "silence", "playback"] as const).flatMap((key) => {
    const values = new Set(stats.flatMap((sample) => sample[key] ?? []));
    return values.size === 0 ? [] : `${key}:${[...values].sort()}`;
  });
  return fields.join("|") || undefined;
}

const MIXED_CLOCKS: Warning = { code: "mixed-clocks", message: "The samples' times are on different clocks." };

function entryFor(id: string): Entry {
  const entry = ENTRIES.find(({ info }) => info.id === id);
  if (entry !== undefined) return entry;
  const remedy = `Use one of ${ENTRIES.map(({ info }) => info.id).join(", ")}.`;
  throw new OptionError({ problem: `there is no latency metric ${JSON.stringify(id)}`, remedy });
}

const countsUnits = (definition: Entry["definition"]) => definition.output !== "speech" && !recordsTime(definition);

function signatureOf({ info, definition }: Entry, settings: Settings): string {
  const { settings: moving = [], output } = definition;
  const cut = cutFor(definition, settings);
  const rule = moving.includes("atd") ? settings.atdRule : undefined;
  const fields = {
    unit: countsUnits(definition) ? (unitFor(settings) ?? "logged") : undefined,
    cut,
    lang: cut === "soft" ? normalizeLanguage(settings.targetLang) || "none" : undefined,
    length: moving.includes("reference") ? (settings.useReferenceLength ? "reference" : "output") : undefined,
    rule,
    segment: rule === "openstbench-1.2.4" ? settings.segmentMs : undefined,
    point: output === "spoken" ? settings.wordPoint : undefined,
    repair: info.computationAware && moving.includes("repair") ? settings.repairElapsed : undefined,
  };
  return formatSignature(info.id, fields, REVISION);
}

const faults = new WeakMap<Trace, string | undefined>();

function measureOne(entry: Entry, settings: Settings, sample: SampleWith<"trace">): Outcome<LatencyStats> {
  const { trace } = sample;
  if (!faults.has(trace)) faults.set(trace, traceFault(trace));
  const fault = faults.get(trace);
  if (fault !== undefined) return { skipped: "bad-trace", reason: `the trace is impossible: ${fault}` };
  const output = outputFor(entry, trace, settings);
  if ("skipped" in output) return output;

  const { computationAware, unit } = entry.info;
  // In ATD a piece is paired only with the source before it, so speech that never pauses must not be one piece.
  const pieceMs = entry.definition.settings?.includes("atd") ? SPEECH_TOKEN_MS : undefined;
  const instance = new Instance(sample, output, settings, computationAware, pieceMs);
  const isInTokens = trace.sourceType === "text" && unit === "ms";
  const isLoggedChar = countsUnits(entry.definition) && unitFor(settings) === undefined && instance.unit === "char";
  const playsLate = computationAware && entry.definition.endsWithPlayback && output.kind === "speech";
  if (isInTokens) instance.warn("text-source", "The source is text, so latency is in source tokens and not in ms.");
  try {
    const stats: LatencyStats = {
      terms: entry.definition.terms(instance),
      ...(computationAware && { clock: trace.clock }),
      ...(isLoggedChar && { timed: "char" }),
      ...(isInTokens && { source: "text" }),
      ...(instance.silenceRule && { silence: instance.silenceRule }),
      ...(playsLate && !settings.keepSilence && { playback: "elapsed" }),
    };
    return instance.warnings.length === 0 ? { stats } : { stats, warnings: instance.warnings };
  } catch (thrown) {
    if (thrown instanceof NoValue) return { skipped: thrown.skipped, reason: thrown.reason };
    throw thrown;
  }
}

const settingsFor = ({ definition }: Entry, settings: Settings): Settings => ({
  ...settings,
  // ATD accounts for accumulated computation by itself, so the repair must not apply to it.
  repairElapsed: settings.repairElapsed && Boolean(definition.settings?.includes("repair")),
  // Silence takes time to make too.
  keepSilence: settings.keepSilence || recordsTime(definition),
});

/** One latency metric, on the contract that `evaluate()` takes. */
export function latencyMetric({ id, ...given }: LatencyOptions): Metric<LatencyStats> {
  const entry = entryFor(id);
  const { info, definition } = entry;
  const settings = settingsFor(entry, withDefaults(given));
  const measure = (sample: Sample) => measureOne(entry, settings, sample as SampleWith<"trace">);
  return {
    id,
    label: info.label,
    dimension: "temporal",
    better: info.better,
    unit: info.unit,
    needs: info.needs,
    reads: definition.settings?.includes("reference") ? [...info.needs, "references"] : info.needs,
    signature: async () => signatureOf(entry, settings),
    dataSignature,
    measure: (samples, context) => measureEach(info, samples, measure, context),
    ...poolingOf(entry),
    details(stats) {
      if (stats.length === 0) return null;
      if (info.computationAware) return { clock: clocksOf(stats).join(", ") };
      return definition.details?.(totalsOf(stats, termsOf)) ?? null;
    },
    warnings(stats) {
      if (clocksOf(stats).length > 1) return [MIXED_CLOCKS];
      return stats.length === 0 ? [] : (definition.warnings?.(totalsOf(stats, termsOf)) ?? []);
    },
  };
}

/** One latency metric over a set of samples, with how many of them it covers. */
export type LatencyScore = {
  /** `null` where no sample has a value. */
  readonly score: number | null;
  readonly scored: number;
  /** How many samples have no value, by code. */
  readonly skipped: Readonly<Record<string, number>>;
  readonly signature: string;
};

/** Scores traces with no framework: by the metrics in `ids`, or by all that the samples allow. */
export function latency(
  samples: readonly Sample[],
  { ids = latencyIdsFor(samples), ...given }: LatencySettings & { readonly ids?: readonly LatencyId[] } = {},
): { [Id in LatencyId]?: LatencyScore } {
  const checked = withDefaults(given);
  const scoreBy = (entry: Entry): LatencyScore => {
    const settings = settingsFor(entry, checked);
    const stats: LatencyStats[] = [];
    const skipped: Record<string, number> = {};
    for (const sample of samples) {
      const outcome =
        skipIfLacking(sample, entry.info.needs) ?? measureOne(entry, settings, sample as SampleWith<"trace">);
      if (isSkip(outcome)) skipped[outcome.skipped] = (skipped[outcome.skipped] ?? 0) + 1;
      else stats.push(outcome.stats);
    }
    const signature = [signatureOf(entry, settings), dataSignature(stats)].filter(Boolean).join(SIGNATURE_JOINT);
    return { score: poolingOf(entry).aggregate(stats), scored: stats.length, skipped, signature };
  };
  return Object.fromEntries(ids.map((id) => [id, scoreBy(entryFor(id))]));
}
