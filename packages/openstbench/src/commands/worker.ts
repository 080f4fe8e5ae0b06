import { Command, Option } from "commander";
import type { Allowance } from "../catalogue/allow.ts";
import { list, metricOption } from "../cli/flag-values.ts";
import {
  addFlags,
  examples,
  type ModelFlags,
  modelFlags,
  modelSettingsOf,
  type PluginFlags,
  pluginFlag,
} from "../cli/flags.ts";
import { say } from "../cli/terminal.ts";
import { importCluster } from "./worker-queue.ts";

type WorkerFlags = ModelFlags &
  PluginFlags &
  Pick<Allowance, "allow"> & { readonly queue: string; readonly set?: Allowance["metricOptions"] };

async function runWorker(flags: WorkerFlags): Promise<void> {
  const { queue: url, allow, plugin: plugins, set: metricOptions } = flags;
  const { startWorker } = await importCluster();
  const worker = await startWorker({ url, allow, plugins, metricOptions, ...modelSettingsOf(flags), onLog: say });
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await worker.close();
  // A connection that is still trying to reach a lost server would keep the process alive.
  process.exit();
}

export function workerCommand(): Command {
  const command = new Command("worker")
    .summary("take model work from a queue")
    .description('Take model work from "openstbench score --queue" until interrupted. Audio is read from shared paths.')
    .addOption(
      new Option("--queue <url>", "a Redis or Valkey server, as redis://HOST:PORT")
        .env("OPENSTBENCH_QUEUE")
        .makeOptionMandatory(),
    );
  addFlags(command, "What it may run:", [
    new Option(
      "--allow <roles>",
      "roles whose default model it may load (default: all, or none once --model is given)",
    ).argParser(list),
    ...modelFlags(),
    pluginFlag(),
    new Option("--set <metric.option=value>", "a plugin's option, as in the run; repeatable").argParser(metricOption),
  ]);
  const help = examples("openstbench worker --queue redis://head-node:6379 --model asr=small --allow comet,utmos");
  return command.addHelpText("after", help).action(runWorker);
}
