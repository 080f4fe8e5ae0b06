import { Command } from "commander";
import { examples } from "../cli/flags.ts";
import { formatBytes, print } from "../cli/terminal.ts";

async function show(): Promise<void> {
  const { cacheSizeBytes, defaultCacheFolder } = await import("@openstbench/engine");
  print(`${formatBytes(await cacheSizeBytes())} in ${defaultCacheFolder()}\n`);
}

async function clear(): Promise<void> {
  const { cacheSizeBytes, clearCache, defaultCacheFolder } = await import("@openstbench/engine");
  const bytes = await cacheSizeBytes();
  await clearCache();
  print(`Cleared ${formatBytes(bytes)} from ${defaultCacheFolder()}\n`);
}

export function cacheCommand(): Command {
  const command = new Command("cache")
    .summary("show or clear the cache of statistics and transcripts")
    .description(
      "Show or clear the cache of statistics and transcripts. OPENSTBENCH_CACHE moves it. Models are not in it.",
    )
    .addHelpText("afterAll", examples("openstbench cache size", "openstbench cache clear"));
  command.command("size", { isDefault: true }).description("print its size and folder").action(show);
  command.command("clear").description("delete everything in it").action(clear);
  return command;
}
