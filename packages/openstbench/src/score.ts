import { type Metric, OptionError, type ResultWarning, type Run } from "@openstbench/core";
import { type EvaluateOptions, evaluate, type Recipe } from "@openstbench/engine";
import { resolveWithBuiltIns } from "./built-in-module.ts";
import { describeTranscription, plainId } from "./catalogue/describe.ts";
import { loadPlugins } from "./catalogue/plugins.ts";
import {
  descriptionsOf,
  fieldsToRecognise,
  type Selected,
  type SelectionContext,
  selectMetrics,
} from "./catalogue/select.ts";
import { checkRoles, type MetricSettings } from "./catalogue/settings.ts";
import { nearest } from "./nearest.ts";

export type ScoreOptions = MetricSettings &
  Omit<EvaluateOptions, "metrics" | "resolveModule"> & {
    /**
     * Ids, dimensions, `all` or `default`, and metrics of your own. The default is all that the inputs allow with no
     * model but the recogniser and those named in `models`.
     */
    readonly metrics?: readonly (string | Recipe<Metric>)[];
    /** Modules whose exported metrics join the built-in ones. */
    readonly plugins?: readonly string[];
  };

export type ScorePlan = {
  readonly evaluation: EvaluateOptions;
  readonly selected: readonly Selected[];
  readonly context: SelectionContext;
  readonly recognises: boolean;
};

const OPTION_NAMES = Object.keys({
  ...{ systems: 0, warnings: 0, metrics: 0, preparations: 0, plugins: 0, metricOptions: 0 },
  ...{ models: 0, device: 0, threads: 0, precision: 0, tokenize: 0, normalizeAsr: 0, detectLanguage: 0, latency: 0 },
  ...{ baseline: 0, test: 0, holm: 0, groupBy: 0, draws: 0, seed: 0 },
  ...{ cache: 0, runner: 0, shard: 0, signal: 0, onProgress: 0 },
} satisfies Record<keyof ScoreOptions, 0>);

/** A `targetLang` given here would otherwise be ignored, and Chinese be scored in words. */
function checkOptionNames(options: ScoreOptions): void {
  const [unknown] =
    Object.entries(options).find(([name, value]) => value !== undefined && !OPTION_NAMES.includes(name)) ?? [];
  if (unknown === undefined) return;
  throw new OptionError({
    problem: `score() has no option "${unknown}"`,
    remedy: `${nearest(unknown, OPTION_NAMES)}Files and languages go to loadInputs(), which gives the systems.`,
  });
}

/** An option that reaches no metric is a mistake that would otherwise pass for a setting in force. */
function checkOptionsAct({ metricOptions = {} }: MetricSettings, selected: readonly Selected[]): void {
  const ids = selected.flatMap(({ metric }) => [metric.id, plainId(metric.id)]);
  const idle = Object.keys(metricOptions).find((id) => !ids.includes(id));
  if (idle === undefined) return;
  throw new OptionError({
    problem: `options are given for "${idle}", which is not among the metrics`,
    remedy: `The metrics are ${selected.map(({ metric }) => metric.id).join(", ")}.`,
  });
}

/** A model that no metric uses is harmless, but its path is never checked, and the user may be counting on it. */
function idleModelWarnings(
  { models = {} }: MetricSettings,
  selected: readonly Selected[],
  mayRecognise: boolean,
): ResultWarning[] {
  const isUsed = (role: string) =>
    role.startsWith("asr") ? mayRecognise : selected.some((it) => it.role === role || plainId(it.metric.id) === role);
  return Object.entries(models)
    .filter(([role, model]) => model !== undefined && !isUsed(role))
    .map(([role]) => ({
      code: "unused-model",
      message: `The model given for ${role} is not used: no chosen metric needs it on these inputs.`,
    }));
}

export async function planScore(options: ScoreOptions): Promise<ScorePlan> {
  const { systems, metrics = ["default"], metricOptions } = options;
  checkOptionNames(options);
  checkRoles(options);
  const samples = systems.flatMap((system) => system.samples);
  const plugins = await loadPlugins(options.plugins);
  for (const [id, { metric, description }] of plugins) {
    plugins.set(id, { metric, description: { ...description, options: metricOptions?.[id] } });
  }
  const context = { samples, settings: options, plugins };
  const selected = await selectMetrics(
    metrics.filter((it) => typeof it === "string"),
    context,
  );
  checkOptionsAct(options, selected);

  const own = metrics.filter((it) => typeof it !== "string");
  const fields = fieldsToRecognise(selected, samples);
  // What a caller's own metric reads is not known yet. The engine passes over a preparation that none needs.
  const recogniser = describeTranscription({ ...options, wordTimes: fields.includes("wordTimes") || undefined });
  const preparations = options.preparations ?? (fields.length > 0 || own.length > 0 ? [recogniser] : []);
  return {
    evaluation: {
      ...options,
      metrics: [...descriptionsOf(selected), ...own],
      preparations,
      warnings: [...(options.warnings ?? []), ...idleModelWarnings(options, selected, preparations.length > 0)],
      resolveModule: resolveWithBuiltIns,
    },
    selected,
    context,
    recognises: fields.length > 0,
  };
}

/** `evaluate()` with the built-in metrics by name and the recogniser where it is needed: `openstbench score` as a call. */
export async function score(options: ScoreOptions): Promise<Run> {
  return evaluate((await planScore(options)).evaluation);
}
