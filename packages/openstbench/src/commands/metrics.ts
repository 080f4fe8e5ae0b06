import { Command, Option } from "commander";
import { examples, type PluginFlags, pluginFlag } from "../cli/flags.ts";

export const metricsCommand = () =>
  new Command("metrics")
    .summary("list the metrics")
    .description("List the metrics: what each needs, its range and direction, and its model's size and licence.")
    .argument("[id...]", "show these in full, with their options")
    .addOption(new Option("--format <name>", "(default: table)").choices(["table", "json"]))
    .addOption(pluginFlag())
    .addHelpText("after", examples("openstbench metrics", "openstbench metrics bleu comet"))
    .action(async (ids: string[], { format, plugin }: PluginFlags & { readonly format?: string }) => {
      await (await import("../cli/list-metrics.ts")).listMetrics(ids, format, plugin);
    });
