import { OptionError } from "@openstbench/core";
import { Command, Option } from "commander";
import { asIs, each, list, metricOption, namedInput, once, shard } from "../cli/flag-values.ts";
import { addFlags, examples, gateFlags, modelFlags, outputFlags, pluginFlag, statisticsFlags } from "../cli/flags.ts";
import type { ScoringFlags } from "../cli/score-systems.ts";
import {
  type LogFlags,
  latencyOptions,
  latencySettingsFrom,
  logInputsFrom,
  logOptions,
} from "../inputs/log-options.ts";

type Named = ReturnType<typeof namedInput>;

type InputFlags = {
  readonly source?: string;
  readonly reference?: readonly string[];
  readonly hypothesis?: readonly Named[];
  readonly asrText?: readonly Named[];
  readonly sourceAudio?: string;
  readonly targetAudio?: readonly Named[];
  readonly emotion?: string;
  readonly events?: string;
  readonly sourceLang?: string;
  readonly targetLang?: string;
  readonly encoding?: string;
};

const inputFlags = () => [
  new Option("--source <file>", "the source text").argParser(once),
  new Option("--reference <file>", "reference translations; repeatable").argParser(each(asIs)),
  new Option("--hypothesis <[name=]file>", "a system's text, or - for standard input; repeatable").argParser(
    each(namedInput),
  ),
  new Option("--asr-text <[name=]file>", "transcripts of a system's speech; repeatable").argParser(each(namedInput)),
  new Option("--source-audio <path>", "the source speech: a folder, a file or a list of paths").argParser(once),
  new Option("--target-audio <[name=]path>", "a system's speech, likewise; repeatable").argParser(each(namedInput)),
  new Option("--emotion <file>", "reference emotion labels").argParser(once),
  new Option("--events <file>", "the acoustic events that each output should hold").argParser(once),
  new Option("--source-lang <code>", "a language code or an English name"),
  new Option("--target-lang <code>", "picks the tokenizer, the units and the recogniser's language").argParser(once),
  new Option("--encoding <name>", "of the text files (default: detected)"),
];

const metricFlags = () => [
  new Option(
    "--metrics <ids>",
    "ids, dimensions, default or all (default: those that need no model but the recogniser or one given by --model)",
  ).argParser(list),
  new Option("--tokenize <name>", "BLEU's tokenizer (default: the target language's)").choices([
    "13a",
    "intl",
    "zh",
    "char",
    "none",
    "ja-mecab",
    "ko-mecab",
  ]),
  new Option("--normalize-asr", "lower-case and strip punctuation for the asr- metrics"),
  new Option("--detect-language", "let the recogniser detect each clip's language"),
  new Option("--set <metric.option=value>", "a metric's own option, as in bleu.lowercase=true; repeatable").argParser(
    metricOption,
  ),
  pluginFlag(),
];

const runFlags = () => [
  new Option("--dry-run", "check the inputs, and print what would run and be downloaded"),
  new Option("--no-cache", "neither read nor keep statistics and transcripts"),
  new Option("--shard <i/n>", 'score only this part of the samples, for "openstbench merge"').argParser(shard),
  new Option("--queue [url]", 'hand model work to "openstbench worker" through Redis (default: $OPENSTBENCH_QUEUE)'),
];

async function runScore(manifest: string | undefined, flags: InputFlags & LogFlags & ScoringFlags): Promise<void> {
  const { source, sourceAudio, targetAudio, emotion, events, sourceLang, targetLang, encoding } = flags;
  const inputs = {
    ...{ manifest, source, sourceAudio, targetAudio, emotion, events, sourceLang, targetLang, encoding },
    ...{ references: flags.reference, hypotheses: flags.hypothesis, asrTexts: flags.asrText },
    ...logInputsFrom(flags),
  };
  if (![manifest, inputs.hypotheses, inputs.asrTexts, targetAudio, inputs.logs?.length].some(Boolean)) {
    throw new OptionError({
      problem: "there is no system output to score",
      remedy:
        'Give a manifest, --hypothesis, --target-audio, --asr-text or --log. "openstbench score --help" has examples.',
    });
  }
  const [{ loadInputs }, { scoreSystems }] = await Promise.all([
    import("../inputs/load-inputs.ts"),
    import("../cli/score-systems.ts"),
  ]);
  await scoreSystems(await loadInputs(inputs), { ...flags, latency: latencySettingsFrom(flags) });
}

export function scoreCommand(): Command {
  const command = new Command("score")
    .summary("score one or many systems")
    .description("Score one or many systems. Inputs with the same name are one system.")
    .argument("[manifest]", "a CSV, TSV, JSONL, JSON or xlsx file with a row per sample");
  addFlags(command, "Inputs:", inputFlags());
  addFlags(command, "Streaming logs and long recordings:", [...logOptions(), ...latencyOptions()]);
  addFlags(command, "Metrics:", metricFlags());
  addFlags(command, "Models:", modelFlags());
  addFlags(command, "Comparing:", [...statisticsFlags(), ...gateFlags()]);
  addFlags(command, "Output:", outputFlags());
  addFlags(command, "Running:", runFlags());
  const help = examples(
    "openstbench score --reference ref.de --hypothesis a.de --hypothesis b.de --target-lang de",
    "openstbench score manifest.csv --model asr=small --out run",
  );
  return command.addHelpText("after", help).action(runScore);
}
