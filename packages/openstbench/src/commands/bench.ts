import { Command, Option } from "commander";
import { wholeNumber } from "../cli/flag-values.ts";
import {
  addFlags,
  examples,
  metricFlags,
  modelFlags,
  only,
  outputFlags,
  runFlags,
  statisticsFlags,
} from "../cli/flags.ts";
import { latencyOptions } from "../cli/log-flags.ts";
import type { ScoringFlags } from "../cli/score-systems.ts";

export type BenchFlags = ScoringFlags & {
  readonly out: string;
  readonly limit?: number;
  readonly retry: boolean;
};

export function benchCommand(): Command {
  const command = new Command("bench")
    .summary("run systems over data sets, and write one report")
    .description(
      "Run a suite's systems over its data sets, score them, and write one report. Only what is missing is run.",
    )
    .argument("<suite>", "a YAML file of sets and systems");
  addFlags(command, "Running:", [
    new Option(
      "--dry-run",
      "check files, keys and commands, and print the minutes of audio that each system will be sent",
    ),
    new Option("--limit <n>", "at most so many samples of each set").argParser(wholeNumber(1)),
    new Option("--no-retry", "leave the samples that failed in an earlier call as they are"),
    ...only(runFlags(), "--no-cache", "--queue"),
  ]);
  addFlags(command, "Metrics:", [
    ...only(metricFlags(), "--text-norm", "--normalize-asr", "--detect-language", "--set", "--plugin"),
    ...only(latencyOptions(), "--keep-silence"),
  ]);
  addFlags(command, "Models:", modelFlags());
  addFlags(command, "Comparing:", only(statisticsFlags(), "--baseline", "--test", "--holm", "--draws", "--seed"));
  addFlags(command, "Output:", [
    new Option("--out <dir>", "where outputs, scores, report.html and figures are kept").makeOptionMandatory(),
    new Option("--figures <dir>", "where the charts go, as SVG (default: figures, in --out)"),
    ...only(outputFlags(), "--format", "--audio-budget", "--curves", "--latency-limits"),
  ]);
  const help = examples(
    "openstbench bench suite.yaml --out results --dry-run",
    "openstbench bench suite.yaml --out results",
  );
  return command
    .addHelpText("after", help)
    .action(async (file: string, flags: BenchFlags) => (await import("../bench/bench.ts")).runBench(file, flags));
}
