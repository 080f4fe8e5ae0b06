import { isOpenSTBenchError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { Command, CommanderError } from "commander";
import { benchCommand } from "../commands/bench.ts";
import { cacheCommand } from "../commands/cache.ts";
import { latencyCommand } from "../commands/latency.ts";
import { metricsCommand } from "../commands/metrics.ts";
import { modelsCommand } from "../commands/models.ts";
import { scoreCommand } from "../commands/score.ts";
import { serveCommand } from "../commands/serve.ts";
import { compareCommand, mergeCommand, reportCommand } from "../commands/stored.ts";
import { transcribeCommand } from "../commands/transcribe.ts";
import { workerCommand } from "../commands/worker.ts";
import { examples } from "./flags.ts";
import { EXIT, say } from "./terminal.ts";

const COMMANDS = [
  scoreCommand,
  latencyCommand,
  benchCommand,
  serveCommand,
  transcribeCommand,
  compareCommand,
  reportCommand,
  mergeCommand,
  metricsCommand,
  modelsCommand,
  cacheCommand,
  workerCommand,
];

const EXIT_HELP = `
Exit status:
  0 done, 1 a requirement was missed, 2 bad usage or input,
  3 a metric could not run and the rest were still reported`;

/** Commander would otherwise exit with 1, which here means a missed requirement. */
function reportErrorsToUs(command: Command, path: string): void {
  command
    .exitOverride()
    .showHelpAfterError(`  See "${path} --help".`)
    .configureOutput({ outputError: (text) => say(text.trimEnd()) });
  for (const subcommand of command.commands) reportErrorsToUs(subcommand, `${path} ${subcommand.name()}`);
}

export function createProgram(version: string): Command {
  const program = new Command("openstbench")
    .description("Score speech translation systems on translation, speech and time.")
    .version(version)
    .enablePositionalOptions()
    .addHelpText(
      "after",
      `${examples("openstbench score --reference ref.de --hypothesis output.de --target-lang de")}\n${EXIT_HELP}`,
    );
  for (const create of COMMANDS) program.addCommand(create());
  reportErrorsToUs(program, "openstbench");
  return program;
}

/** Says what went wrong, with no stack trace unless `OPENSTBENCH_DEBUG` asks, and gives the exit status. */
export function exitStatusFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badUsage;
  const isExpected = isOpenSTBenchError(error);
  say(`error: ${messageOf(error)}`);
  if (process.env.OPENSTBENCH_DEBUG) console.error(error);
  else if (!isExpected) say("  This was not foreseen. Set OPENSTBENCH_DEBUG=1 to see where it happened.");
  return isExpected && ["OPENSTBENCH_INPUT", "OPENSTBENCH_OPTION"].includes(error.code)
    ? EXIT.badUsage
    : EXIT.couldNotRun;
}
