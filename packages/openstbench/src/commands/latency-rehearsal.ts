// Before hours of recording, the scoring is planned on a stand-in for the log.
import { OptionError, type Sample, type System } from "@openstbench/core";
import type { LoadedInputs } from "@openstbench/dataset/internal";
import { evaluate } from "@openstbench/engine";
import { formatLogLine } from "@openstbench/latency";
import type { StreamingSource } from "@openstbench/streaming";
import { checkOwnModels } from "../cli/downloads.ts";
import { openGate } from "../cli/gate.ts";
import { withProgress } from "../cli/progress.ts";
import { planScoring, type ScoringFlags } from "../cli/score-systems.ts";
import { checkPlan, listen } from "../listening/listen.ts";
import type { ScorePlan } from "../score.ts";
import { PIECE_MS, standInTrace } from "../stand-in.ts";
import type { LatencyFlags } from "./latency.ts";

const A_SOUND = { samples: new Float32Array(16 * PIECE_MS).fill(0.1), sampleRate: 16_000 };

export function standInLog(
  sources: readonly StreamingSource[],
  { task, latencyUnit: unit = "auto" }: LatencyFlags,
): string {
  const speaks = task === "s2s";
  const trace = standInTrace(speaks);
  const lines = sources.map(({ audio, ...source }, index) => {
    const sourceAudio = typeof audio === "string" ? audio : undefined;
    // Any file that exists will do for the speech, since none is read.
    const targetAudio = speaks ? (sourceAudio ?? process.execPath) : undefined;
    return formatLogLine({ ...source, index, trace, sourceAudio, targetAudio, hypothesis: "a" }, { unit });
  });
  return lines.join("\n");
}

async function checkApplicable({ selected }: ScorePlan, samples: readonly Sample[], named: readonly string[] = []) {
  for (const { entry, metric } of selected) {
    const isAsked = named.some((name) =>
      [entry.id, ...(entry.aliases ?? [])].some((it) => it.toLowerCase() === name.toLowerCase()),
    );
    if (!isAsked || !metric.needs.includes("trace") || entry.appliesTo?.({ samples }) !== false) continue;
    const [outcome] = await metric.measure([{ ...samples[0]!, wordTimes: [] }]);
    const why = outcome && "reason" in outcome ? `: ${outcome.reason}` : "";
    throw new OptionError({
      problem: `${metric.id} cannot score this run${why}`,
      remedy: "Check --task and --segments, or leave it out.",
    });
  }
}

/** The latency scores of the stand-in, whose signatures say how its silence was taken. */
async function latencyRunOf(plan: ScorePlan) {
  const withSound = ({ samples, ...system }: System) => ({
    ...system,
    samples: samples.map((sample) => (sample.targetAudio ? { ...sample, targetAudio: A_SOUND } : sample)),
  });
  const metrics = plan.selected.filter(({ metric }) => metric.needs.join() === "trace").map((it) => it.description);
  const evaluation = {
    ...plan.evaluation,
    systems: plan.evaluation.systems.map(withSound),
    metrics,
    preparations: [],
    draws: 0,
  };
  return metrics.length === 0 ? undefined : evaluate(await listen({ ...plan, evaluation, recordings: [] }));
}

export async function rehearseScoring(loaded: LoadedInputs, flags: ScoringFlags, output: string): Promise<void> {
  // The stored run must not lie in `output` either, which recording replaces.
  await openGate(
    { notWorseThan: flags.notWorseThan, out: output },
    { systems: [], metrics: [], plugins: [], isRehearsal: true },
  );
  const { plan, gate } = await planScoring(loaded, flags, true);
  const named = [...(flags.metrics ?? []), ...(flags.require ?? []).map(({ metric }) => metric)];
  await checkApplicable(plan, plan.context.samples, named);
  await checkPlan(plan);
  await checkOwnModels(plan);
  await withProgress((context) => gate.checkAhead({ ...plan.evaluation, ...context }));
  const run = flags.notWorseThan === undefined ? undefined : await latencyRunOf(plan);
  if (run) await gate.checkSignatures(run);
}
