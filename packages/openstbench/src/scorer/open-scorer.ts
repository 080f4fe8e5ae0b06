import { type Progress, type Run, SystemError } from "@openstbench/core";
import { checkOptions, DEVICES, disposable, type OptionRule, oneOf, untilAborted } from "@openstbench/core/internal";
import { loadWarmRunner, pause } from "@openstbench/engine/internal";
import { resolveWithBuiltIns } from "../built-in-module.ts";
import { loadPlugins } from "../catalogue/plugins.ts";
import type { MetricSettings } from "../catalogue/settings.ts";
import { EVALUATOR_RULES } from "../evaluators/options.ts";
import { planScore, runPlan, type ScoreOptions } from "../score.ts";
import { lookedOver, sampleCountOf, systemsOf } from "./inputs.ts";
import { MAX_PENDING_SAMPLES, Pending, ScorerBusyError } from "./pending.ts";
import { CALL_RULES, type CallSettings, NAMES, OBJECT, REQUEST_RULES, type ScoreRequest } from "./request.ts";
import { checkStanding, copyOfSettings, joined } from "./standing.ts";

/** A scorer's models and cache, and the defaults of its calls. Metrics of your own in `metrics` stay loaded too. */
export type ScorerOptions = MetricSettings &
  CallSettings &
  Pick<ScoreOptions, "plugins" | "cache"> & {
    /**
     * A call that would take the unfinished calls over this many samples gets a `ScorerBusyError`, unless it is the only
     * one. Default: 10,000.
     */
    readonly maxPendingSamples?: number;
    /** Is told of downloads. A call's own `onProgress` is told of its samples. */
    readonly onProgress?: Progress;
  };

/** What `openScorer` gives. */
export interface Scorer extends AsyncDisposable {
  /** As `score()`. Calls may overlap, and aborting one leaves the others and the models alone. */
  score(request: ScoreRequest): Promise<Run>;
  /** Refuses new calls, waits for those under way, and releases the models. */
  close(): Promise<void>;
}

const SCORER_RULES: Record<keyof ScorerOptions, OptionRule> = {
  models: OBJECT,
  device: oneOf(DEVICES),
  threads: EVALUATOR_RULES.threads,
  precision: [(value) => typeof value === "string" || OBJECT[0](value), "a precision, or one for each role"],
  plugins: NAMES,
  cache: EVALUATOR_RULES.cache,
  maxPendingSamples: [(value) => typeof value === "number" && value >= 1, "a number, 1 or more"],
  onProgress: EVALUATOR_RULES.onProgress,
  ...CALL_RULES,
};

const closed = () => new SystemError({ problem: "the scorer is closed", remedy: "Open another with openScorer()." });

/**
 * `score()` for a program that scores again and again. Each model is loaded by the first call that needs it, and stays
 * loaded in a process of its own, which is started again if it dies. Small calls that wait together share a batch.
 */
export async function openScorer(options: ScorerOptions = {}): Promise<Scorer> {
  checkOptions("openScorer()", options, SCORER_RULES);
  const { plugins: pluginNames, maxPendingSamples = MAX_PENDING_SAMPLES, onProgress, ...standing } = options;
  const plugins = await loadPlugins(pluginNames);
  await checkStanding(standing, plugins);

  const warmRunner = await loadWarmRunner();
  const runner = warmRunner({ resolveModule: resolveWithBuiltIns, ownRecipes: standing.metrics ?? [], onProgress });
  const pending = new Pending();
  let closing: Promise<void> | undefined;

  async function run(request: ScoreRequest): Promise<Run> {
    const own = copyOfSettings(request);
    const { samples, targetLang, sourceLang, warnings = [], ...settings } = joined(standing, own);
    const systems = systemsOf(request, { targetLang, sourceLang });
    // Thousands of calls made at once would otherwise all start before the event loop gets a turn.
    await pause(own.signal);
    const inputs = samples ? await lookedOver(systems) : { systems, warnings: [] };
    const options = { ...settings, systems: inputs.systems, warnings: [...warnings, ...inputs.warnings], runner };
    return runPlan(await planScore(options, { plugins, ofCall: own }));
  }

  async function score(request: ScoreRequest): Promise<Run> {
    if (closing) throw closed();
    checkOptions("score()", request, REQUEST_RULES);
    request.signal?.throwIfAborted();
    const samples = sampleCountOf(request);
    if (!pending.hasRoomFor(samples, maxPendingSamples)) throw new ScorerBusyError(pending.samples, maxPendingSamples);
    return pending.during(samples, () => untilAborted(run(request), request.signal));
  }

  function close(): Promise<void> {
    closing ??= pending.untilIdle().then(() => runner.close(closed()));
    return closing;
  }

  return disposable({ score, close });
}
