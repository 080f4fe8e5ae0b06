import type { ServiceAgentOptions } from "@openstbench/services";
import { SERVICE_NAMES } from "@openstbench/services/internal";
import type { StreamingOptions } from "@openstbench/streaming";
import { Command, InvalidArgumentError, Option } from "commander";
import { asIs, each, list, wholeNumber } from "../cli/flag-values.ts";
import { addFlags, addResultFlags, examples, metricFlags, modelFlags, only } from "../cli/flags.ts";
import { latencyOptions, logOptions } from "../cli/log-flags.ts";
import { type ReadingFlags, readingOptions } from "../cli/reading-flags.ts";
import type { ScoringFlags } from "../cli/score-systems.ts";

export type LatencyFlags = ScoringFlags &
  ReadingFlags &
  Pick<StreamingOptions, "task" | "clock" | "pollIntervalMs" | "sampleRate" | "sourceLang" | "targetLang"> & {
    readonly source?: string;
    readonly reference?: readonly string[];
    readonly agentScript?: string;
    readonly agentClass?: string;
    readonly python?: string;
    readonly simuleval?: string;
    readonly keepFeeding?: boolean;
    readonly simulstream?: string;
    readonly chunkSize?: number;
    readonly service?: ServiceAgentOptions["service"];
    readonly serviceModel?: string;
    readonly serviceUrl?: string;
    readonly voice?: string;
    readonly output?: string;
    readonly segmentSize?: number;
    readonly concurrency?: number;
    /** In seconds. */
    readonly timeLimit?: number;
    readonly resume?: boolean;
    readonly slurm?: boolean;
    readonly quality?: boolean;
    readonly speechAlign?: boolean;
    readonly asrModel?: string;
    readonly disableAsrFallback?: boolean;
    readonly alignmentAcousticModel?: string;
    readonly alignmentDictionaryModel?: string;
  };

const atLeast = (least: number) => (text: string) => {
  if (text.trim() !== "" && Number.isFinite(Number(text)) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Give a number, ${least} or more.`);
};

const inputFlags = () => [
  new Option(
    "--source <path>",
    "the source speech: a list of paths, a table, a folder or a file; with --layout, the download",
  ),
  new Option("--target, --reference <file>", "reference translations; repeatable").argParser(each(asIs)),
  new Option("--source-language, --source-lang <code>", "passed on to the system"),
  new Option("--target-language, --target-lang <code>", "passed on too; picks the unit and the tokenizer"),
  ...readingOptions(),
];

const systemFlags = () => [
  new Option("--agent-script <file>", "an agent in TypeScript, JavaScript or Python").conflicts([
    "simuleval",
    "simulstream",
  ]),
  new Option("--agent-class <name>", "the class or export to take from it (default: a module's default export)"),
  new Option("--python <path>", "the interpreter for a Python agent (default: python3)"),
  new Option("--simuleval <url>", 'an agent served by "simuleval --standalone"').conflicts("simulstream"),
  new Option("--keep-feeding", "reset a SimulEval agent that finishes early, and feed it the rest"),
  new Option("--simulstream <url>", "simulstream's WebSocket server (ws://) or processor service (http://)"),
  new Option("--chunk-size <ms>", "the WebSocket server's chunk length, for exact delays").argParser(atLeast(1)),
  new Option("--service <name>", "a vendor's live translation; its key comes from the environment")
    .choices(SERVICE_NAMES)
    .conflicts(["agentScript", "simuleval", "simulstream"])
    .implies({ task: "s2s" }),
  new Option("--service-model <name>", "another of that vendor's models"),
  new Option("--service-url <url>", "another host of that service"),
  new Option("--voice <name>", "its voice, where the vendor offers a choice"),
];

const runFlags = () => [
  new Option("--task <name>", "speech to text, or to speech (default: s2t, or s2s for a service)").choices([
    "s2t",
    "s2s",
  ]),
  new Option("--output <dir>", "where the log, the speech and the result go (default: ./output)"),
  new Option("--segment-size <ms>", "the length of each chunk of source (default: 20, or a service's own)").argParser(
    atLeast(1),
  ),
  new Option("--poll-interval-ms <ms>", "the pause after an agent had nothing to say (default: 10)").argParser(
    atLeast(0),
  ),
  new Option("--sample-rate <hz>", "resample the source (default: each file's own rate)").argParser(wholeNumber(1)),
  new Option("--clock <name>", "virtual skips the waiting, and its delays repeat exactly (default: real)").choices([
    "real",
    "virtual",
  ]),
  new Option("--concurrency <n>", "samples in flight at once (default: 1)").argParser(wholeNumber(1)),
  new Option(
    "--time-limit <seconds>",
    "what a sample may take beyond listening to it (default: 60 plus five times its length)",
  ).argParser(atLeast(0.001)),
  new Option("--resume", "keep the good samples in --output (default: only those of the same run, if interrupted)"),
  new Option("--no-resume", "start afresh"),
  new Option("--slurm", "write run.sh in --output and submit it with sbatch"),
];

const scoreFlags = () => [
  new Option("--metrics <ids>", "as for score (default: the usual latency metrics that apply)").argParser(list),
  new Option("--quality", "add BLEU, or for speech ASR-BLEU (by default with Whisper tiny)"),
  ...only(metricFlags(), "--text-norm"),
  new Option("--speech-align", "add the SpeechAlign forms, with word times from Whisper"),
  new Option("--asr-model <model>", "short for --model asr=MODEL"),
  new Option("--disable-asr-fallback", "never run Whisper for word times").conflicts("speechAlign"),
  new Option("--computation-aware", "has no effect: both forms are always shown"),
  new Option("--alignment-acoustic-model <name>", "no aligner is run; stands for --speech-align"),
  new Option("--alignment-dictionary-model <name>", "likewise"),
];

export function latencyCommand(): Command {
  const command = new Command("latency")
    .summary("run a streaming system, or score its log")
    .description("Run a streaming system and score its latency, or score logs that were recorded before.");
  const notWithLog = (options: Option[]) => options.map((option) => option.conflicts("log"));
  addFlags(command, "Inputs:", inputFlags());
  addFlags(command, "The system to run:", notWithLog(systemFlags()));
  addFlags(command, "Running it:", notWithLog(runFlags()));
  addFlags(command, "Logs and long recordings:", logOptions());
  addFlags(command, "Metrics:", [...scoreFlags(), ...latencyOptions()]);
  addFlags(command, "Models:", modelFlags());
  addResultFlags(command);
  const help = examples(
    "openstbench latency --source clips.txt --target refs.txt --agent-script my_agent.py --agent-class MyAgent",
    "openstbench latency --source clips/ --simuleval http://localhost:12321 --segment-size 320 --clock virtual",
    "openstbench latency --source en-de --layout must-c --split dev --limit 100 --agent-script my-agent.ts",
    "openstbench latency --log talks/instances.log --segments talks.yaml --reference refs.de --target-lang de",
  );
  return command
    .addHelpText("after", help)
    .action(async (flags: LatencyFlags) => (await import("./latency-score.ts")).runLatency(flags));
}
