// The flags that several commands share, by group, each with the type of its parsed values.

import { DEVICES, type Device, PAIRED_TESTS, PRECISIONS, type Precision } from "@openstbench/core/internal";
import type { StatisticsOptions } from "@openstbench/engine";
import { type ChartOptions, RESULT_FORMATS, type ResultFormat } from "@openstbench/report";
import { CURVE_RULES, typedLimitsMs } from "@openstbench/report/internal";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { MetricSettings } from "../catalogue/settings.ts";
import { pick } from "../pick.ts";
import { asIs, assignments, each, list, megabytes, metricOption, once, shard, wholeNumber } from "./flag-values.ts";
import { parseRequirement, type Requirement } from "./requirements.ts";

export function addFlags(command: Command, heading: string, options: readonly Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

/** Those of a group's flags that a command takes. */
export const only = (options: readonly Option[], ...names: string[]) =>
  options.filter(({ long }) => names.includes(long!));

export const examples = (...lines: string[]) =>
  `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export type ModelFlags = {
  readonly model?: Readonly<Record<string, string>>;
  readonly device?: Device;
  readonly threads?: number;
  readonly precision?: MetricSettings["precision"];
};

function precision(text: string, earlier: ModelFlags["precision"]): ModelFlags["precision"] {
  const [, role, value = ""] = /^(?:(.+)=)?(.*)$/s.exec(text) ?? [];
  if (!PRECISIONS.includes(value as Precision)) throw new InvalidArgumentError(`Choose from ${PRECISIONS.join(", ")}.`);
  return role === undefined ? (value as Precision) : { ...(typeof earlier === "object" && earlier), [role]: value };
}

export const modelFlags = () => [
  new Option(
    "--model <role=model>",
    'a path, hub id or short name for a role of "openstbench models list", or for asr:LANGUAGE; repeatable',
  ).argParser(assignments("asr=small")),
  new Option("--device <name>", "where models run (default: cpu)").choices(DEVICES),
  new Option("--precision <[role=]name>", "float32 (default), or int8 for the recogniser").argParser(precision),
  new Option("--threads <n>", "threads per model (default: all allowed cores)").argParser(wholeNumber(1)),
];

export const modelSettingsOf = (flags: ModelFlags): MetricSettings => ({
  models: flags.model,
  ...pick(flags, ["device", "threads", "precision"]),
});

export type PluginFlags = { readonly plugin?: readonly string[] };

export const pluginFlag = () =>
  new Option("--plugin <file>", "a module that exports metrics of your own; repeatable").argParser(each(asIs));

const TOKENIZERS = ["13a", "intl", "zh", "char", "none", "ja-mecab", "ko-mecab"];
const TEXT_NORMS = ["openstbench", "spoken", "whisper", "none"];

export const metricFlags = () => [
  new Option(
    "--metrics <ids>",
    "ids, dimensions, default or all (default: those that need no model but the recogniser or one given by --model)",
  ).argParser(list),
  new Option("--tokenize <name>", "BLEU's tokenizer (default: the target language's)").choices(TOKENIZERS),
  new Option(
    "--text-norm <rule>",
    "how texts are made comparable for wer, cer and the asr- metrics (default: openstbench)",
  ).choices(TEXT_NORMS),
  new Option("--normalize-asr", "lower-case and strip punctuation for the asr- metrics"),
  new Option("--detect-language", "let the recogniser detect each clip's language"),
  new Option("--set <metric.option=value>", "a metric's own option, as in bleu.lowercase=true; repeatable").argParser(
    metricOption,
  ),
  pluginFlag(),
];

export const runFlags = () => [
  new Option("--dry-run", "check the inputs, and print what would run and be downloaded"),
  new Option("--no-cache", "neither read nor keep statistics and transcripts"),
  new Option("--shard <i/n>", 'score only this part of the samples, for "openstbench merge"').argParser(shard),
  new Option("--queue [url]", 'hand model work to "openstbench worker" through Redis (default: $OPENSTBENCH_QUEUE)'),
];

export type StatisticsFlags = Omit<StatisticsOptions, "signal">;

export const statisticsFlags = () => [
  new Option("--baseline <name>", "the system to test the others against (default: the first)"),
  new Option("--test <name>", "the paired test (default: bootstrap)").choices(PAIRED_TESTS),
  new Option("--holm", "correct each metric's p-values for the number of tests"),
  new Option("--group-by <columns>", "also score each value of these columns apart").argParser(list),
  new Option(
    "--resample-by <column>",
    "draw whole talks, speakers or documents for intervals and tests (default: recording for long form, else sample)",
  ).argParser(once),
  new Option("--draws <n>", "resamples, or 0 for no intervals and tests (default: 1000)").argParser(wholeNumber(0)),
  new Option("--seed <n>", "seed of the resamples (default: 12345)").argParser(wholeNumber(0)),
];

export const statisticsOf = (flags: StatisticsFlags) =>
  pick(flags, ["baseline", "test", "holm", "groupBy", "resampleBy", "draws", "seed"]);

type GateFlags = { readonly require?: readonly Requirement[]; readonly notWorseThan?: string };

const gateFlags = () => [
  new Option(
    "--require <condition>",
    'exit with 1 unless it holds, as in "bleu>=30" or "NAME:wer<0.1"; repeatable',
  ).argParser(each(parseRequirement)),
  new Option(
    "--not-worse-than <run>",
    "exit with 1 if a score is significantly worse than in this stored run",
  ).argParser(once),
];

export type OutputFlags = {
  readonly format?: ResultFormat | "html";
  readonly out?: string;
  /** In megabytes. */
  readonly audioBudget?: number;
  readonly figures?: string;
  readonly curves?: ChartOptions["curves"];
  /** In milliseconds. */
  readonly latencyLimits?: readonly number[];
};

function latencyLimits(text: string, earlier: readonly number[] = []): number[] {
  const limitsMs = typedLimitsMs(text);
  if (limitsMs === undefined) throw new InvalidArgumentError("Give whole milliseconds, 100 or more, as in 2000,4000.");
  return [...earlier, ...limitsMs];
}

export const outputFlags = () => [
  new Option("--format <name>", "what goes to standard output (default: table)").choices([...RESULT_FORMATS, "html"]),
  new Option("--out <dir>", "also write result.json, samples.jsonl and report.html there"),
  new Option("--audio-budget <mb>", "how much audio the page embeds; the rest is linked (default: 15)").argParser(
    megabytes,
  ),
  new Option("--figures <dir>", "write every chart there as SVG"),
  new Option(
    "--curves <rule>",
    "which systems are settings of one: NAME@SETTING (default), or names that differ in a number",
  ).choices(CURVE_RULES),
  new Option("--latency-limits <ms>", "draw lines at these latencies, as in 2000,4000").argParser(latencyLimits),
];

export const chartOptionsOf = ({ curves, latencyLimits }: OutputFlags): ChartOptions => ({
  curves,
  latencyLimitsMs: latencyLimits,
});

/** For a page that will be saved in `folder`. */
export const pageOptionsOf = (flags: OutputFlags, folder: string) => ({
  ...chartOptionsOf(flags),
  folder,
  audioBudgetBytes: flags.audioBudget === undefined ? undefined : flags.audioBudget * 1e6,
});

/** What every command that ends in a result takes. */
export type ResultFlags = PluginFlags &
  StatisticsFlags &
  GateFlags &
  OutputFlags & { readonly metrics?: readonly string[] };

export function addResultFlags(command: Command): void {
  addFlags(command, "Comparing:", [...statisticsFlags(), ...gateFlags()]);
  addFlags(command, "Output:", outputFlags());
}
