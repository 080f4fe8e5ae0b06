// What holds for all of a scorer's calls, and how a call's own settings join it.
import { recogniser } from "@openstbench/asr/definitions";
import type { Description, Measurement } from "@openstbench/core";
import { makeDescribed } from "@openstbench/engine/internal";
import { resolveWithBuiltIns } from "../built-in-module.ts";
import { describeEntry, describeRecogniser } from "../catalogue/describe.ts";
import { allEntries, type Plugins, requireEntry } from "../catalogue/find.ts";
import { checkRoles } from "../catalogue/models.ts";
import { METRIC_GROUPS } from "../catalogue/select.ts";
import { type MetricSettings, rolesNamedIn, routesOf } from "../catalogue/settings.ts";
import type { CallSettings } from "./request.ts";

async function check(description: Description, targetLang?: string): Promise<void> {
  const made = await makeDescribed(description, resolveWithBuiltIns(description.module), targetLang);
  await (made as Measurement<unknown>).check?.();
}

/** Refuses a mistyped metric, option or path when a server starts, and not at its first request. */
export async function checkStanding(settings: MetricSettings & CallSettings, plugins: Plugins): Promise<void> {
  const { metrics = [], metricOptions = {}, models = {} } = settings;
  await checkRoles(rolesNamedIn(settings), plugins);
  const names = metrics
    .filter((it) => typeof it === "string")
    .filter((it) => !METRIC_GROUPS.includes(it.toLowerCase()));
  for (const name of [...names, ...Object.keys(metricOptions)])
    describeEntry(await requireEntry(name, plugins), settings);

  for (const entry of Object.keys(models).length > 0 ? await allEntries(plugins) : []) {
    const description = describeEntry(entry, settings);
    if (entry.model && description.options?.model !== undefined) await check(description, settings.targetLang);
  }
  if (models[recogniser.role] !== undefined) await check(describeRecogniser(settings), settings.targetLang);
  for (const language of Object.keys(routesOf(settings))) await check(describeRecogniser(settings), language);
}

const defined = <Given extends object>(given: Given | undefined) =>
  Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== undefined)) as Given;

/** A call's settings go before the scorer's, option by option. */
export function joined<Standing extends CallSettings, Own extends CallSettings>(standing: Standing, own: Own) {
  const ofMetrics = Object.entries(own.metricOptions ?? {}).map(
    ([id, options]) => [id, { ...standing.metricOptions?.[id], ...options }] as const,
  );
  return {
    ...standing,
    ...defined(own),
    latency: { ...standing.latency, ...defined(own.latency) },
    metricOptions: { ...standing.metricOptions, ...Object.fromEntries(ofMetrics) },
  };
}
