// What holds for all of a scorer's calls, and how a call's own settings join it.

import { recogniser } from "@openstbench/asr/definitions";
import type { Description, Measurement } from "@openstbench/core";
import { defined } from "@openstbench/core/internal";
import { checkStatisticsOptions, makeDescribed } from "@openstbench/engine/internal";
import { resolveWithBuiltIns } from "../built-in-module.ts";
import { describeEntry, describeRecogniser } from "../catalogue/describe.ts";
import { allEntries, type Plugins, requireEntry } from "../catalogue/find.ts";
import { checkRoles } from "../catalogue/models.ts";
import { METRIC_GROUPS } from "../catalogue/select.ts";
import { type MetricSettings, rolesNamedIn, routesOf } from "../catalogue/settings.ts";
import type { CallSettings } from "./request.ts";

const make = (description: Description, targetLang: string | undefined) =>
  makeDescribed(description, resolveWithBuiltIns(description.module), targetLang) as Promise<Measurement<unknown>>;

/** Refuses a mistyped metric, option or path when a server starts, and not at its first request. */
export async function checkStanding(settings: MetricSettings & CallSettings, plugins: Plugins): Promise<void> {
  const { metrics = ["default"], metricOptions = {}, models = {}, targetLang, test, draws, seed } = settings;
  await checkRoles(rolesNamedIn(settings), plugins);
  checkStatisticsOptions({ test, draws, seed }, [], () => []);
  const idsOf = (names: readonly string[]) =>
    Promise.all(names.map(async (it) => (await requireEntry(it, plugins)).id));
  const names = metrics.filter((it) => typeof it === "string");
  const isGroup = (name: string) => METRIC_GROUPS.includes(name.toLowerCase());
  const [named, withOptions] = [
    await idsOf(names.filter((it) => !isGroup(it))),
    await idsOf(Object.keys(metricOptions)),
  ];

  for (const entry of await allEntries(plugins)) {
    const description = describeEntry(entry, settings);
    const isWanted = named.includes(entry.id) || (entry.model && description.options?.model !== undefined);
    const mayRun = withOptions.includes(entry.id) || (entry.chosen === "by-default" && names.some(isGroup));
    if (isWanted) await (await make(description, targetLang)).check?.();
    else if (mayRun) await make(description, targetLang);
  }
  const languages = [...(models[recogniser.role] ? [targetLang] : []), ...Object.keys(routesOf(settings))];
  for (const language of languages) await (await make(describeRecogniser(settings), language)).check?.();
}

/** The lists and objects of the settings are copied too, for the reason that the samples are. */
export const copyOfSettings = <Given extends CallSettings>(given: Given): Given => ({
  ...given,
  metrics: given.metrics?.slice(),
  groupBy: given.groupBy?.slice(),
  metricOptions: given.metricOptions && { ...given.metricOptions },
});

/** A call's settings go before the scorer's, option by option. */
export function joined<Standing extends CallSettings, Own extends CallSettings>(standing: Standing, own: Own) {
  const ofMetrics = Object.entries(own.metricOptions ?? {}).map(
    ([id, options]) => [id, { ...standing.metricOptions?.[id], ...options }] as const,
  );
  return {
    ...standing,
    ...defined(own),
    latency: { ...standing.latency, ...defined(own.latency ?? {}) },
    metricOptions: { ...standing.metricOptions, ...Object.fromEntries(ofMetrics) },
  };
}
