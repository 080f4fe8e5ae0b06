import type { MetricFinder } from "@openstbench/engine";
import { BUILT_IN_MODULE } from "../built-in-module.ts";
import { createMetric } from "../factories.ts";
import type { PluginMetric } from "./plugins.ts";

/** Knows the built-in metrics and these plugins' own. No other module that a stored run names is imported. */
export function finderWith(plugins: ReadonlyMap<string, PluginMetric>): MetricFinder {
  return (id, { spec }) => {
    if (spec?.module === BUILT_IN_MODULE) return ({ targetLang }) => createMetric({ ...spec.options, id, targetLang });
    const description = plugins.get(id)?.description;
    return description && { ...description, options: spec?.options };
  };
}

/** The `findMetric` of `compareRuns` and `mergeShards` for runs of built-in metrics. */
export const findBuiltInMetric: MetricFinder = finderWith(new Map());
