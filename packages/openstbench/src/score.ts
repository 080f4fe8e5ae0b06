import { fileURLToPath } from "node:url";
import { recogniser } from "@openstbench/asr/definitions";
import {
  type AudioInput,
  type AudioLike,
  type Metric,
  OptionError,
  type ResultWarning,
  type Run,
} from "@openstbench/core";
import { withAudioInputs } from "@openstbench/core/internal";
import type { UncutRecording } from "@openstbench/dataset/internal";
import { type EvaluateOptions, evaluate, type Recipe } from "@openstbench/engine";
import { EVALUATE_OPTIONS } from "@openstbench/engine/internal";
import { resolveWithBuiltIns } from "./built-in-module.ts";
import { describeRecogniser } from "./catalogue/describe.ts";
import type { Plugins } from "./catalogue/find.ts";
import { checkRoles, isChosenBy } from "./catalogue/models.ts";
import { loadPlugins } from "./catalogue/plugins.ts";
import { fieldsToRecognise, type Selected, type SelectionContext, selectMetrics } from "./catalogue/select.ts";
import { METRIC_SETTINGS, type MetricSettings, rolesNamedIn } from "./catalogue/settings.ts";
import { checkPlan, listen } from "./listening/listen.ts";
import { nearest } from "./nearest.ts";
import { pick } from "./pick.ts";

/** The systems to score, the metrics by name, and their settings. `ScoreOptions<AudioLike>` has its clips in any form. */
export type ScoreOptions<Clip = AudioInput> = MetricSettings &
  Omit<EvaluateOptions<Clip>, "metrics" | "resolveModule" | "targetLang"> & {
    /**
     * Ids, dimensions, `all` or `default`, and metrics of your own. The default is all that the inputs allow with no
     * model but the recogniser and those named in `models`.
     */
    readonly metrics?: readonly (string | Recipe<Metric>)[];
    /** Modules whose exported metrics join the built-in ones. */
    readonly plugins?: readonly string[];
    /** The audio of whole recordings, from `loadInputs()`. It is cut into the samples' clips first. */
    readonly recordings?: readonly UncutRecording[];
    /** Where the clips go that are cut from recordings, or rid of their silence. Default: in the cache's folder. */
    readonly clipFolder?: string;
  };

export type ScorePlan = {
  readonly evaluation: EvaluateOptions;
  readonly selected: readonly Selected[];
  readonly context: SelectionContext;
  readonly recognises: boolean;
  readonly recordings: readonly UncutRecording[];
  readonly clipFolder: string | undefined;
};

const PASSED_ON = EVALUATE_OPTIONS.filter((name) => name !== "resolveModule" && name !== "targetLang");
const OPTION_NAMES = [...PASSED_ON, ...METRIC_SETTINGS, "plugins", "recordings", "clipFolder"];

function checkOptionNames(options: ScoreOptions<AudioLike>): void {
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
  const ids = selected.flatMap(({ entry }) => [entry.id, entry.formOf]);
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
  const uses = [...(mayRecognise ? [recogniser] : []), ...selected.flatMap(({ entry }) => entry.model ?? [])];
  return Object.entries(models)
    .filter(([role, model]) => model !== undefined && !uses.some((use) => isChosenBy(use, role)))
    .map(([role]) => ({
      code: "unused-model",
      message: `The model given for ${role} is not used: no chosen metric needs it on these inputs.`,
    }));
}

/** With its tokenizer chosen BLEU needs no language, and chrF never does. Other metrics count by the language. */
function inputWarnings({ warnings = [], tokenize, systems }: ScoreOptions, selected: readonly Selected[]) {
  const isSettled = selected.every(({ metric: { id } }) => id.startsWith("chrf") || (id === "bleu" && tokenize));
  const hasLanguage = systems.some(({ samples }) => samples.some(({ targetLang }) => targetLang));
  return isSettled && !hasLanguage ? warnings.filter(({ code }) => code !== "script-mismatch") : warnings;
}

/** A scorer has loaded its plugins and checked its roles. Its own settings serve many calls, so any may be idle in one. */
type OfScorer = { readonly plugins: Plugins; readonly ofCall: MetricSettings };

export async function planScore(given: ScoreOptions<AudioLike>, ofScorer?: OfScorer): Promise<ScorePlan> {
  checkOptionNames(given);
  const options = { ...given, systems: await withAudioInputs(given.systems, fileURLToPath) };
  const { systems, metrics = ["default"], recordings = [], clipFolder } = options;
  const plugins = ofScorer?.plugins ?? (await loadPlugins(options.plugins));
  const asked = ofScorer?.ofCall ?? options;
  await checkRoles(rolesNamedIn(asked), plugins);
  const samples = systems.flatMap((system) => system.samples);
  const context = { samples, settings: options, plugins };
  const names = metrics.filter((it) => typeof it === "string");
  const selected = await selectMetrics(names, context);
  checkOptionsAct(asked, selected);

  const own = metrics.filter((it) => typeof it !== "string");
  const fields = fieldsToRecognise(selected, samples);
  // What a caller's own metric reads is not known yet. The engine passes over a preparation that none needs.
  const transcription = describeRecogniser({ ...options, wordTimes: fields.includes("wordTimes") || undefined });
  const preparations = options.preparations ?? (fields.length > 0 || own.length > 0 ? [transcription] : []);
  const hasTracks = recordings.some(({ tracks }) => tracks.length > 0);
  return {
    evaluation: {
      ...pick(options, PASSED_ON),
      metrics: [...selected.map(({ description }) => description), ...own],
      preparations,
      warnings: [
        ...inputWarnings(options, selected),
        ...idleModelWarnings(asked, selected, hasTracks || preparations.length > 0),
      ],
      resolveModule: resolveWithBuiltIns,
    },
    selected,
    context,
    recognises: hasTracks || fields.length > 0,
    recordings,
    clipFolder,
  };
}

export async function runPlan(plan: ScorePlan): Promise<Run> {
  if (plan.recordings.length > 0) await checkPlan(plan);
  return evaluate(await listen(plan));
}

/** `evaluate()` with the built-in metrics by name and the recogniser where it is needed: `openstbench score` as a call. */
export async function score(options: ScoreOptions<AudioLike>): Promise<Run> {
  return runPlan(await planScore(options));
}
