import { pathToFileURL } from "node:url";
import { shippedFile } from "@openstbench/core/internal/node";
import { type ModuleResolver, resolveModule } from "@openstbench/engine";

export const BUILT_IN_MODULE = "openstbench/factories";

const factoriesFile = () =>
  shippedFile("openstbench", "factories.js", () => new URL("../dist/factories.js", import.meta.url));

/** Finds this very installation for the built-in metrics, wherever the command was started. */
export const resolveWithBuiltIns: ModuleResolver = (module) =>
  module === BUILT_IN_MODULE ? pathToFileURL(factoriesFile()).href : resolveModule(module);
