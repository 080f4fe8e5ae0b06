// The commands that work on stored runs, with no model and no audio decoding.
import { Command, Option } from "commander";
import { list } from "../cli/flag-values.ts";
import { addFlags, addResultFlags, examples, pluginFlag } from "../cli/flags.ts";
import type { StoredCommand, StoredFlags } from "../cli/stored-runs.ts";

const setFlags = () => [
  new Option("--as-sets", "take each run as another data set, named after its folder, and report on them all"),
];

function storedCommand(name: StoredCommand, summary: string, description: string, help: string): Command {
  const command = new Command(name)
    .summary(summary)
    .description(description)
    .argument("<run...>", "a folder that --out wrote");
  const keep = new Option("--metrics <ids>", "keep only these metrics").argParser(list);
  addFlags(command, "Metrics:", name === "merge" ? [pluginFlag()] : [keep, pluginFlag()]);
  addResultFlags(command);
  if (name === "report") addFlags(command, "Several data sets:", setFlags());
  return command.addHelpText("after", help).action(async (paths: string[], flags: StoredFlags) => {
    await (await import("../cli/stored-runs.ts")).runStoredCommand(name, paths, flags);
  });
}

export const compareCommand = () =>
  storedCommand(
    "compare",
    "stored runs side by side, with paired tests",
    "Put stored runs side by side, with paired tests. Scores whose signatures or references differ are refused.",
    examples("openstbench compare runs/last-week runs/today --test randomization"),
  );

export const reportCommand = () =>
  storedCommand(
    "report",
    "stored runs as a page or a table",
    "Show a stored run or suite as it was scored, as a table or a page. Several runs of one set are compared first.",
    examples(
      "openstbench report run --format latex",
      "openstbench report run --format html > report.html",
      "openstbench report runs/mslt runs/ravdess --as-sets --out all",
    ),
  );

export const mergeCommand = () =>
  storedCommand(
    "merge",
    "join the shards of a run",
    'Join the parts that "openstbench score --shard" wrote. Every shard must be there.',
    examples("openstbench merge shards/* --out run"),
  );
