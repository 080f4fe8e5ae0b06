import { type MetricFinder, readRun as readRunWith } from "@openstbench/engine";
import { BUILT_IN_MODULE } from "../built-in-module.ts";
import { createMetric } from "../factories.ts";
import { entryNamed, type Plugins } from "./find.ts";

/** Knows the built-in metrics and these plugins' own. No other module that a stored run names is imported. */
export function finderWith(plugins: Plugins): MetricFinder {
  return (id, { spec }) => {
    if (spec?.module === BUILT_IN_MODULE) return ({ targetLang }) => createMetric({ ...spec.options, id, targetLang });
    const entry = plugins.find((it) => entryNamed(it, id)?.id === id);
    return entry && { ...entry.plugin!, options: entry.isUndeclared ? spec?.options : { ...spec?.options, id } };
  };
}

/** The `findMetric` of `compareRuns` and `mergeShards` for runs of built-in metrics. */
export const findBuiltInMetric: MetricFinder = finderWith([]);

/** The engine's `readRun`, which here checks a run without a digest by the built-in metrics unless it is given others. */
export const readRun: typeof readRunWith = (path, options) =>
  readRunWith(path, { findMetric: findBuiltInMetric, ...options });
