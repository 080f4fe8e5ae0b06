import { pathToFileURL } from "node:url";
import { shippedFile } from "@openstbench/core/internal/node";
import { type ModuleResolver, resolveModule } from "@openstbench/engine";

export const BUILT_IN_MODULE = "openstbench/factories";

let factoriesUrl: string | undefined;

/** Finds this very installation for the built-in metrics, wherever the command was started. */
export const resolveWithBuiltIns: ModuleResolver = (module) => {
  if (module !== BUILT_IN_MODULE) return resolveModule(module);
  // Found once: it takes a look at the disk, and is asked for each metric and language.
  const locate = () => new URL("../dist/factories.js", import.meta.url);
  factoriesUrl ??= pathToFileURL(shippedFile("openstbench", "factories.js", locate)).href;
  return factoriesUrl;
};
