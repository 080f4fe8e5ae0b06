import { OptionError, type Sample, SystemError } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { loadStreamingSources } from "@openstbench/dataset/internal";
import { serviceAgent } from "@openstbench/services";
import {
  type AgentRun,
  pythonAgent,
  runAgent,
  type StreamingSystem,
  scriptAgent,
  simulevalAgent,
  simulstreamAgent,
} from "@openstbench/streaming";
import { agentAliases } from "../agent-aliases.ts";
import { withProgress } from "../cli/progress.ts";
import { readingInputsFrom } from "../cli/reading-flags.ts";
import { say } from "../cli/terminal.ts";
import { pick } from "../pick.ts";
import type { LatencyFlags } from "./latency.ts";

type RecordingFlags = LatencyFlags & { readonly source: string; readonly output: string };

const isPythonScript = (script = "") => /\.py$/i.test(script);

function need(holds: unknown, flag: string, what: string): asserts holds {
  if (!holds) throw new OptionError({ problem: `${flag} needs ${what}`, remedy: 'See "openstbench latency --help".' });
}

function systemFrom(flags: LatencyFlags): StreamingSystem {
  const { agentScript: script, agentClass, python, simuleval, keepFeeding, simulstream, chunkSize } = flags;
  const isPython = isPythonScript(script);
  need(script || !agentClass, "--agent-class", "--agent-script");
  need(isPython || !python, "--python", "an --agent-script that ends in .py");
  need(simuleval || !keepFeeding, "--keep-feeding", "--simuleval");
  need(simulstream || !chunkSize, "--chunk-size", "--simulstream");
  const { service, serviceModel, serviceUrl, voice } = flags;
  need(service || !serviceModel, "--service-model", "--service");
  need(service || !serviceUrl, "--service-url", "--service");
  need(service || !voice, "--voice", "--service");
  if (service) return serviceAgent({ service, model: serviceModel, url: serviceUrl, voice });
  if (simuleval) return simulevalAgent({ url: simuleval, keepFeeding });
  if (simulstream) return simulstreamAgent({ url: simulstream, chunkMs: chunkSize });
  need(script, "--source", "a system to run: --agent-script, --service, --simuleval or --simulstream");
  if (!isPython) return scriptAgent({ script, exportName: agentClass, aliases: agentAliases() });
  need(agentClass, "a Python agent", "--agent-class");
  return pythonAgent({ script, className: agentClass, python });
}

function checkRecorded(samples: readonly Sample[], flags: RecordingFlags): void {
  const traces = samples.flatMap(({ trace }) => trace ?? []);
  if (traces.length === 0) {
    throw new SystemError({ problem: "every sample failed", remedy: "The reasons are above, and in the log." });
  }
  const firstOutputs = traces.filter(({ output }) => output.delays.length > 0);
  const onlyAtTheEnd = firstOutputs.every(({ output, sourceLength }) => output.delays[0] === sourceLength);
  const canAnswerInBackground = flags.agentScript && !isPythonScript(flags.agentScript);
  if (flags.clock === "virtual" && canAnswerInBackground && firstOutputs.length > 0 && onlyAtTheEnd) {
    say(
      "warning: all output came after the source had ended. An agent that answers in the background needs --clock real.",
    );
  }
}

/** Checks the flags and reads the inputs. `record` runs the system, and leaves it to be finished. */
export async function prepareRecording(flags: RecordingFlags) {
  const { source, reference: references, segments, layout, timeLimit } = flags;
  const system = systemFrom(flags);
  await system.identity?.();
  need(!layout || !segments, "--segments", "whole recordings as --source, and no --layout, which feeds sentences");
  need(references || layout || !flags.quality, "--quality", "--target");
  need(references || !segments, "--segments", "--target");
  need(flags.task === "s2s" || !flags.textgrids, "--textgrids", "--task s2s");
  need(flags.task === "s2s" || !flags.speechAlign, "--speech-align", "--task s2s");
  need(!segments || !flags.speechAlign, "--speech-align", "single utterances, and no --segments");
  // With a segmentation the references are of sentences, and are read only to score them.
  const sentences = segments ? { columns: { source_audio: flags.column?.source_audio } } : { references };
  const languages = pick(flags, ["sourceLang", "targetLang"]);
  const { sources, withoutAudio } = await loadStreamingSources({
    ...(layout ? { manifest: source } : { sourceAudio: source }),
    ...readingInputsFrom(flags),
    ...sentences,
    ...languages,
  });
  if (withoutAudio.length > 0) {
    say(`warning: not running ${counted(withoutAudio.length, "sample")} without audio, such as ${withoutAudio[0]}.`);
  }

  const record = async (): Promise<AgentRun> => {
    const run = await withProgress((context) =>
      runAgent(system, sources, {
        ...context,
        ...pick(flags, ["task", "clock", "pollIntervalMs", "sampleRate", "concurrency", "resume"]),
        ...languages,
        outputDir: flags.output,
        deferFinish: true,
        segmentMs: flags.segmentSize,
        unit: flags.latencyUnit ?? "auto",
        timeLimitMs: timeLimit && timeLimit * 1000,
        onFailure: (id, { reason }) => say(`sample ${id} failed: ${reason}`),
      }),
    );
    const { samples, logPath } = run;
    checkRecorded(samples, flags);
    const failed = samples.filter(({ trace }) => !trace).length;
    const retry = failed > 0 ? ` ${failed} of ${samples.length} samples failed; --resume runs only those again.` : "";
    say(`Recorded in ${logPath}.${retry}`);
    return run;
  };
  return { sources, record };
}
