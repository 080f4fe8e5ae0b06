import { Command, Option } from "commander";
import { examples, modelFlags, pluginFlag } from "../cli/flags.ts";
import type { ModelsFlags } from "../cli/models.ts";

const actions = () => import("../cli/models.ts");

const formatFlag = () => new Option("--format <name>", "(default: table)").choices(["table", "json"]);
const modelFlag = () => modelFlags().find((flag) => flag.long === "--model")!;

export function modelsCommand(): Command {
  const command = new Command("models")
    .summary("list, download and verify the models")
    .description("List, download and verify the models. They are kept in Hugging Face's cache, which HF_HOME moves.")
    .addHelpText(
      "afterAll",
      examples(
        "openstbench models list",
        "openstbench models pull comet asr --model asr=small",
        "openstbench models verify comet",
      ),
    );
  command
    .command("list", { isDefault: true })
    .description("show each role's model, its size and licence, and whether it is on disk")
    .addOption(modelFlag())
    .addOption(pluginFlag())
    .addOption(formatFlag())
    .action(async (flags: ModelsFlags) => (await actions()).listModels(flags));
  command
    .command("pull")
    .description("download models ahead of a run, as for a machine with no network")
    .argument("[role...]", 'roles, or "all"; default: those given with --model')
    .addOption(modelFlag())
    .addOption(pluginFlag())
    .action(async (roles: string[], flags: ModelsFlags) => (await actions()).pullModels(roles, flags));
  const verify = command
    .command("verify")
    .description("score published answers with your copy; exit with 1 if one differs, 3 if none could be checked")
    .argument("[role...]", 'roles, or "all"; default: those given with --model, else those on disk')
    .action(async (roles: string[], flags: ModelsFlags) => (await actions()).verifyModels(roles, flags));
  for (const flag of [...modelFlags(), pluginFlag(), formatFlag()]) verify.addOption(flag);
  return command;
}
