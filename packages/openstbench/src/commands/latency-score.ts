import { InputError, OptionError, type Sample } from "@openstbench/core";
import { loadInputs } from "@openstbench/dataset/internal";
import { requireEntry } from "../catalogue/find.ts";
import { checkRoles } from "../catalogue/models.ts";
import { defaultMetrics, METRIC_GROUPS } from "../catalogue/select.ts";
import { checkOutFolder } from "../cli/deliver.ts";
import { openGate } from "../cli/gate.ts";
import { logInputsFrom } from "../cli/log-flags.ts";
import { readingInputsFrom } from "../cli/reading-flags.ts";
import { scoreSystems } from "../cli/score-systems.ts";
import { say } from "../cli/terminal.ts";
import type { LatencyFlags } from "./latency.ts";

const DEFAULT_OUTPUT = "output";
const ALIGNED = ["start-offset-speech-align", "atd-speech-align"].flatMap((id) => [id, `${id}-ca`]);

function wantsAlignment(flags: LatencyFlags): boolean {
  if (!(flags.alignmentAcousticModel ?? flags.alignmentDictionaryModel)) return flags.speechAlign === true;
  say("warning: no forced aligner is run. Word times come from Whisper, or from --textgrids.");
  return !flags.disableAsrFallback;
}

/** The headline metrics among those that `score` would choose. */
async function usualMetrics(samples: readonly Sample[]): Promise<string[]> {
  const usual = await defaultMetrics({ samples, settings: {}, plugins: [] }, ({ headline }) => headline);
  return usual.map(({ entry }) => entry.id);
}

async function metricsFor(samples: readonly Sample[], flags: LatencyFlags) {
  const speaks = samples.some(({ trace }) => trace?.output.kind === "speech");
  const aligns = wantsAlignment(flags) && speaks;
  const metrics = [
    ...(flags.metrics ?? (await usualMetrics(samples))),
    ...(aligns ? ALIGNED : []),
    ...(flags.quality ? [speaks ? "asr-bleu" : "bleu"] : []),
  ];
  // OpenSTBench's --quality always listens with the smallest Whisper, so its figure needs the same.
  const asr = flags.asrModel ?? (flags.quality && speaks && !aligns ? "tiny" : undefined);
  return { metrics, model: { ...(asr && { asr }), ...flags.model } };
}

async function scoreLogs(flags: LatencyFlags): Promise<void> {
  const { source, reference: references, segments, sourceLang, targetLang } = flags;
  // With a segmentation the samples are sentences, which whole recordings do not pair with.
  const sources = segments ? { columns: { ...flags.column, source_audio: undefined } } : { sourceAudio: source };
  const loaded = await loadInputs({
    ...logInputsFrom(flags),
    ...readingInputsFrom(flags),
    ...sources,
    references,
    sourceLang,
    targetLang,
  });
  const samples = loaded.systems.flatMap((system) => system.samples);
  if (!samples.some(({ trace }) => trace)) {
    const problem = `no sample has an output to time (${samples[0]?.absent?.trace?.reason ?? "none was logged"})`;
    throw new InputError({ file: flags.log?.[0]?.input, problem, remedy: "Run the system again." });
  }
  await scoreSystems(loaded, { ...flags, ...(await metricsFor(samples, flags)) });
}

/** What can be found wrong with the scoring before the hours of recording. */
async function checkScoringFlags(flags: LatencyFlags, output: string): Promise<void> {
  const { metrics = [], require = [], model, out, notWorseThan } = flags;
  checkOutFolder(out);
  // An empty outline checks only the stored run. It must not lie in `output` either, which recording replaces.
  for (const folder of new Set([output, out])) {
    await openGate({ notWorseThan, out: folder }, { systems: [], metrics: [], plugins: [] });
  }
  await checkRoles(Object.keys(model ?? {}));
  for (const name of [...metrics, ...require.map(({ metric }) => metric)]) {
    if (!METRIC_GROUPS.includes(name.toLowerCase())) await requireEntry(name, [], METRIC_GROUPS);
  }
}

/** A run is scored from the log that it wrote, so scoring that log later gives the same figures. */
export async function runLatency(flags: LatencyFlags): Promise<void> {
  if (flags.log) return scoreLogs(flags);
  const { source, output = DEFAULT_OUTPUT } = flags;
  if (source === undefined) {
    const remedy = 'Give --source and a system to run, or --log. "openstbench latency --help" has examples.';
    throw new OptionError({ problem: "there is nothing to run or score", remedy });
  }
  const { prepareRecording } = await import("./latency-record.ts");
  const record = await prepareRecording({ ...flags, source, output });
  const out = flags.out ?? output;
  await checkScoringFlags({ ...flags, out }, output);
  if (flags.slurm) return (await import("./latency-slurm.ts")).submitToSlurm(output);
  const run = await record();
  await scoreLogs({ ...flags, log: [{ input: run.logPath! }], out });
  await run.finish();
}
