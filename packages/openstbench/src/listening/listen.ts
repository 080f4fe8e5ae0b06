// The step between reading and measuring that turns speech, as it was sent or recorded, into what a listener hears.
import type { ResultWarning, System } from "@openstbench/core";
import { defaultCacheFolder } from "@openstbench/core/internal/node";
import { checkEvaluation, type EvaluateOptions } from "@openstbench/engine";
import { clipsFolder } from "@openstbench/engine/internal";
import type { ScorePlan } from "../score.ts";
import type { Listening } from "./context.ts";

type Running = Pick<EvaluateOptions, "signal" | "onProgress" | "runner"> & {
  /** Is told at once, since a wrong track is a reason to stop before it has been transcribed. */
  onWarning?(warning: ResultWarning): void;
};

function listeningFor(plan: ScorePlan, { onWarning, ...running }: Running, warnings: ResultWarning[]): Listening {
  const { evaluation, context, selected, clipFolder } = plan;
  const { cache, signal, onProgress, runner } = { ...evaluation, ...running };
  return {
    cache,
    signal,
    onProgress,
    runner,
    settings: context.settings,
    clipFolder: clipFolder ?? clipsFolder(typeof cache === "string" ? cache : defaultCacheFolder()),
    needsSpeaking: selected.some(
      ({ metric }) => metric.needs.includes("targetAudio") && metric.reads.includes("trace"),
    ),
    warn(warning) {
      warnings.push(warning);
      onWarning?.(warning);
    },
  };
}

/** Throws what `listen` and `evaluate` would throw before they start work. */
export async function checkPlan({ evaluation, recordings, context }: ScorePlan): Promise<void> {
  await checkEvaluation(evaluation);
  if (recordings.length === 0) return;
  const speakers = new Set(recordings.flatMap(({ tracks }) => tracks.map(({ system }) => system)));
  const samples = evaluation.systems.filter(({ name }) => speakers.has(name)).flatMap((system) => system.samples);
  const { checkRecogniser } = await import("./transcripts.ts");
  for (const language of new Set(samples.map(({ targetLang }) => targetLang)))
    await checkRecogniser(language, context.settings);
}

/** What `listen` would warn of in whole recordings before it transcribes them. */
export async function checkListening(plan: ScorePlan, running: Running): Promise<ResultWarning[]> {
  const warnings: ResultWarning[] = [];
  if (plan.recordings.length === 0) return warnings;
  const { checkRecordings } = await import("./recordings.ts");
  await checkRecordings(plan.evaluation.systems, plan.recordings, listeningFor(plan, running, warnings));
  return warnings;
}

/** The plan's evaluation, with streamed speech rid of its silence and whole recordings cut into their sentences. */
export async function listen(plan: ScorePlan, running: Running = {}): Promise<EvaluateOptions> {
  const { evaluation, recordings } = plan;
  const warnings = [...(evaluation.warnings ?? [])];
  const listening = listeningFor(plan, running, warnings);
  const systems: System[] = [];
  // Imported on demand, so that a run on text loads no audio code.
  for (const system of evaluation.systems) {
    const speaks = system.samples.some(({ trace }) => trace?.output?.kind === "speech");
    systems.push(speaks ? await (await import("./streamed.ts")).hearStreamed(system, listening) : system);
  }
  if (recordings.length === 0) return { ...evaluation, systems, warnings };
  const { cutRecordings } = await import("./recordings.ts");
  return { ...evaluation, systems: await cutRecordings(systems, recordings, listening), warnings };
}
