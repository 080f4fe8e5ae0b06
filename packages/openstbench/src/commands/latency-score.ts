import { join } from "node:path";
import { InputError, OptionError, type Sample } from "@openstbench/core";
import { listFolder } from "@openstbench/dataset";
import { loadInputs, loadWithLogText, type ScoreInputs } from "@openstbench/dataset/internal";
import type { StreamingSource } from "@openstbench/streaming";
import { defaultMetrics } from "../catalogue/select.ts";
import { checkOutFolders } from "../cli/deliver.ts";
import { logInputsFrom } from "../cli/log-flags.ts";
import { readingInputsFrom } from "../cli/reading-flags.ts";
import { scoreSystems } from "../cli/score-systems.ts";
import { say } from "../cli/terminal.ts";
import type { LatencyFlags } from "./latency.ts";

const DEFAULT_OUTPUT = "output";
const ALIGNED = ["start-offset-speech-align", "atd-speech-align"].flatMap((id) => [id, `${id}-ca`]);

const namesAligner = (flags: LatencyFlags) => Boolean(flags.alignmentAcousticModel ?? flags.alignmentDictionaryModel);

const wantsAlignment = (flags: LatencyFlags) => (namesAligner(flags) ? !flags.disableAsrFallback : flags.speechAlign);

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
  // A talk is cut by the same transcript, and has no such figure.
  const asr = flags.asrModel ?? (flags.quality && speaks && !aligns && !flags.segments ? "tiny" : undefined);
  return { metrics, model: { ...(asr && { asr }), ...flags.model } };
}

function inputsFrom(flags: LatencyFlags): ScoreInputs {
  const { source, reference: references, segments, sourceLang, targetLang } = flags;
  // With a segmentation the samples are sentences, which whole recordings do not pair with.
  const clips = segments ? { columns: { ...flags.column, source_audio: undefined } } : { sourceAudio: source };
  const sources = flags.layout ? { manifest: source } : clips;
  return { ...logInputsFrom(flags), ...readingInputsFrom(flags), ...sources, references, sourceLang, targetLang };
}

async function scoreLogs(flags: LatencyFlags): Promise<void> {
  const loaded = await loadInputs(inputsFrom(flags));
  const samples = loaded.systems.flatMap((system) => system.samples);
  if (!samples.some(({ trace }) => trace)) {
    const problem = `no sample has an output to time (${samples[0]?.absent?.trace?.reason ?? "none was logged"})`;
    throw new InputError({ file: flags.log?.[0]?.input, problem, remedy: "Run the system again." });
  }
  await scoreSystems(loaded, { ...flags, ...(await metricsFor(samples, flags)) });
}

/** What can be found wrong with the scoring before the hours of recording. */
async function checkScoring(given: LatencyFlags, sources: readonly StreamingSource[], output: string): Promise<void> {
  const { rehearseScoring, standInLog } = await import("./latency-rehearsal.ts");
  checkOutFolders(given);
  // TextGrids are paired with the clips that the run will write.
  for (const { input } of given.textgrids ?? []) listFolder(input, [".TextGrid"]);
  const flags = { ...given, textgrids: undefined, log: [{ input: join(output, "instances.log") }] };
  const loaded = await loadWithLogText(inputsFrom(flags), standInLog(sources, flags));
  const samples = loaded.systems.flatMap((system) => system.samples);
  await rehearseScoring(loaded, { ...flags, ...(await metricsFor(samples, flags)) }, output);
}

/** A run is scored from the log that it wrote, so scoring that log later gives the same figures. */
export async function runLatency(flags: LatencyFlags): Promise<void> {
  if (namesAligner(flags)) say("warning: no forced aligner is run. Word times come from Whisper, or from --textgrids.");
  if (flags.log) return scoreLogs(flags);
  const { source, output = DEFAULT_OUTPUT } = flags;
  if (source === undefined) {
    const remedy = 'Give --source and a system to run, or --log. "openstbench latency --help" has examples.';
    throw new OptionError({ problem: "there is nothing to run or score", remedy });
  }
  const { prepareRecording } = await import("./latency-record.ts");
  const { sources, record } = await prepareRecording({ ...flags, source, output });
  const out = flags.out ?? output;
  await checkScoring({ ...flags, out }, sources, output);
  if (flags.slurm) return (await import("./latency-slurm.ts")).submitToSlurm(output);
  const run = await record();
  await scoreLogs({ ...flags, log: [{ input: run.logPath! }], out });
  await run.finish();
}
