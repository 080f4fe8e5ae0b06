import { OptionError, type Sample } from "@openstbench/core";
import { ALL_FIELDS, counted, type Field } from "@openstbench/core/internal";
import { Command, Option } from "commander";
import { asIs, each, namedInput, once } from "../cli/flag-values.ts";
import { addFlags, addResultFlags, examples, metricFlags, modelFlags, runFlags } from "../cli/flags.ts";
import { latencyOptions, logInputsFrom, logOptions, trackOption } from "../cli/log-flags.ts";
import { type ReadingFlags, readingInputsFrom, readingOptions } from "../cli/reading-flags.ts";
import type { ScoringFlags } from "../cli/score-systems.ts";

/** The flag of a field, if it has one. */
function fieldFlag({ name, kind, owner, input }: Field): Option[] {
  if (input === undefined) return [];
  const repeatable = () => new Option(input.flag, `${input.help}; repeatable`);
  if (owner === "system") return [repeatable().argParser(each(namedInput))];
  if (kind === "texts") return [repeatable().argParser(each(asIs))];
  // Scripts may rely on a second --source-lang replacing the first.
  return [new Option(input.flag, input.help).argParser(name === "sourceLang" ? asIs : once)];
}

const inputFlags = () => [
  ...ALL_FIELDS.flatMap(fieldFlag),
  new Option("--encoding <name>", "of the text files (default: detected)"),
  ...readingOptions(),
];

type ScoreFlags = ScoringFlags & ReadingFlags & { readonly encoding?: string } & Readonly<Record<string, unknown>>;

const GIVE_OUTPUTS =
  '--hypothesis, --target-audio, --asr-text, --track or --log. "openstbench score --help" has examples.';

/** Those of the metrics that a data set is for which the inputs allow. Without any, the usual choice stands. */
async function metricsOfLayout(samples: readonly Sample[], wanted: readonly string[] = []) {
  const { allowedMetrics } = await import("../catalogue/select.ts");
  const allowed = await allowedMetrics({ samples, settings: {}, plugins: [] }, ({ id }) => wanted.includes(id));
  if (allowed.length === 0) return undefined;
  return wanted.filter((id) => id === "default" || allowed.some(({ entry }) => entry.id === id));
}

/** The subtitle metrics need no text for each reference cue, so for them a system may divide its cues as it likes. */
async function asksOnlyOfSubtitles({ metrics, require = [], plugin }: ScoreFlags): Promise<boolean> {
  if (metrics === undefined) return false;
  const { needsCues } = await import("../catalogue/select.ts");
  const plugins = plugin ? await (await import("../catalogue/plugins.ts")).loadPlugins(plugin) : [];
  for (const name of [...metrics, ...require.map(({ metric }) => metric)])
    if (!(await needsCues(name, plugins))) return false;
  return true;
}

function checkHasOutput(samples: readonly Sample[]): void {
  const outputs = ALL_FIELDS.filter(({ owner }) => owner === "system");
  if (samples.some((sample) => outputs.some(({ name }) => (sample[name] ?? sample.absent?.[name]) !== undefined)))
    return;
  const problem = `there is no system output for the ${counted(samples.length, "sample")} of the data set`;
  throw new OptionError({ problem, remedy: `Give ${GIVE_OUTPUTS}` });
}

async function runScore(manifest: string | undefined, flags: ScoreFlags): Promise<void> {
  const valueFor = (field: Field) => fieldFlag(field).map((option) => flags[option.attributeName()])[0];
  const given = ALL_FIELDS.filter((field) => valueFor(field) !== undefined);
  const fields = Object.fromEntries(given.map((field) => [field.input!.key, valueFor(field)]));
  const inputs = {
    ...fields,
    ...logInputsFrom(flags),
    ...readingInputsFrom(flags),
    manifest,
    encoding: flags.encoding,
  };
  if (!manifest && !flags.log && !flags.track && !given.some(({ owner }) => owner === "system")) {
    throw new OptionError({
      problem: "there is no system output to score",
      remedy: `Give a manifest, ${GIVE_OUTPUTS}`,
    });
  }
  const [{ LAYOUTS, loadInputs }, { scoreSystems }] = await Promise.all([
    import("@openstbench/dataset/internal"),
    import("../cli/score-systems.ts"),
  ]);
  const loaded = await loadInputs({ ...inputs, pairByTime: await asksOnlyOfSubtitles(flags) });
  if (flags.layout) {
    const samples = loaded.systems.flatMap((system) => system.samples);
    checkHasOutput(samples);
    const metrics = flags.metrics ?? (await metricsOfLayout(samples, LAYOUTS[flags.layout]?.metrics));
    return scoreSystems(loaded, { ...flags, metrics });
  }
  // Tracks that were not cut are clips like any other, so nothing in their samples asks for these.
  const ofWholeTracks = ["default", "silence-ratio", ...(flags.sourceAudio ? ["speech-overlap"] : [])];
  await scoreSystems(loaded, flags.track && !loaded.recordings ? { metrics: ofWholeTracks, ...flags } : flags);
}

export function scoreCommand(): Command {
  const command = new Command("score")
    .summary("score one or many systems")
    .description("Score one or many systems. Inputs with the same name are one system.")
    .argument(
      "[manifest]",
      "a table with a row per sample: CSV, TSV, JSONL, JSON, xlsx, Parquet; with --layout, the download",
    );
  addFlags(command, "Inputs:", inputFlags());
  addFlags(command, "Streaming logs and long recordings:", [trackOption(), ...logOptions(), ...latencyOptions()]);
  addFlags(command, "Metrics:", metricFlags());
  addFlags(command, "Models:", modelFlags());
  addResultFlags(command);
  addFlags(command, "Running:", runFlags());
  const help = examples(
    "openstbench score --reference ref.de --hypothesis a.de --hypothesis b.de --target-lang de",
    "openstbench score manifest.csv --model asr=small --out run",
    "openstbench score MSLT_Corpus --layout mslt --split dev --source-lang en --target-lang zh --target-audio wavs",
  );
  return command.addHelpText("after", help).action(runScore);
}
