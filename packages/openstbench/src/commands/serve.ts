import { FIELDS } from "@openstbench/core/internal";
import { Command, Option } from "commander";
import { once } from "../cli/flag-values.ts";
import { addFlags, examples, metricFlags, modelFlags, modelSettingsOf, only, runFlags } from "../cli/flags.ts";
import type { ScoringFlags } from "../cli/score-systems.ts";
import { EXIT, say } from "../cli/terminal.ts";
import { pick } from "../pick.ts";
import type { Languages } from "../serve/protocol.ts";

/** Keeps standard output for the answers: whatever else is printed, as by a plugin, goes to standard error. */
function takeStandardOutput(): (line: string) => Promise<void> {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // With its reader gone, a server has nobody to work for.
  return (line) => new Promise((resolve) => write(line, (error) => (error ? process.exit(EXIT.done) : resolve())));
}

async function runServe(flags: ScoringFlags & Languages): Promise<void> {
  const [{ openScorer }, { serve }, { withProgress }] = await Promise.all([
    import("../scorer/open-scorer.ts"),
    import("../serve/serve.ts"),
    import("../cli/progress.ts"),
  ]);
  const write = takeStandardOutput();
  const languages = pick(flags, ["sourceLang", "targetLang"]);
  await withProgress(async ({ onProgress }) => {
    const scorer = await openScorer({
      ...modelSettingsOf(flags),
      ...pick(flags, ["metrics", "tokenize", "textNorm", "normalizeAsr", "detectLanguage", "cache"]),
      metricOptions: flags.set,
      plugins: flags.plugin,
      // The server waits for room by itself.
      maxPendingSamples: Number.POSITIVE_INFINITY,
      onProgress,
    });
    if (process.stdin.isTTY) say("Type one JSON request a line. Ctrl-D ends.");
    await serve({ scorer, languages, input: process.stdin, write }).finally(scorer.close);
  }, "Interrupted.");
}

export function serveCommand(): Command {
  const command = new Command("serve")
    .summary("score requests from standard input, with the models kept loaded")
    .description("Read one JSON request a line and write one answer a line, until the input ends. Models stay loaded.");
  const languages = [FIELDS.sourceLang, FIELDS.targetLang].map(({ input }) =>
    new Option(input.flag, input.help).argParser(once),
  );
  addFlags(command, "For the requests that do not say:", [...languages, ...metricFlags()]);
  addFlags(command, "Models:", [...modelFlags(), ...only(runFlags(), "--no-cache")]);
  const request =
    '{"id": 1, "metrics": ["chrf"], "samples": [{"hypothesis": "Hallo Welt", "reference": "Hallo, Welt"}]}';
  const help = examples("openstbench serve --metrics comet < requests.jsonl", `echo '${request}' | openstbench serve`);
  return command.addHelpText("after", help).action(runServe);
}
