import { type ModuleResolver, resolveModule } from "@openstbench/engine";

export const BUILT_IN_MODULE = "openstbench/factories";

/** Finds this very installation for the built-in metrics, wherever the command was started. */
export const resolveWithBuiltIns: ModuleResolver = (module) =>
  module === BUILT_IN_MODULE ? new URL("../dist/factories.js", import.meta.url).href : resolveModule(module);
