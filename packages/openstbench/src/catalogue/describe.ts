import { type Description, type JsonObject, OptionError } from "@openstbench/core";
import { BUILT_IN_MODULE } from "../built-in-module.ts";
import { nearest } from "../nearest.ts";
import { type CatalogueEntry, SPEECH_ENTRIES, TEXT_ENTRIES } from "./entries.ts";
import { requireEntry } from "./find.ts";
import { checkRoles, type MetricSettings, modelSettingsFor, routesOf } from "./settings.ts";

const withoutUndefined = (options: object): JsonObject => JSON.parse(JSON.stringify(options));

/** The id of the text metric behind an `asr-` form, or the id itself. */
export const plainId = (id: string) => id.replace(/^asr-/, "");

function ownOptions(entry: CatalogueEntry, { metricOptions = {} }: MetricSettings): JsonObject {
  const options = { ...metricOptions[plainId(entry.id)], ...metricOptions[entry.id] };
  const known = entry.options ?? [];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return options;
  throw new OptionError({
    problem: `${entry.id} has no option "${unknown}"`,
    remedy: known.length > 0 ? `${nearest(unknown, known)}It has ${known.join(", ")}.` : "It has none.",
  });
}

export function describeEntry(entry: CatalogueEntry, settings: MetricSettings): Description {
  const { id, role } = entry;
  const plain = plainId(id);
  const isLatency = ![...TEXT_ENTRIES, ...SPEECH_ENTRIES].some((it) => it.id === plain) && !id.startsWith("slc-");
  const qeModel = plain === "metricx-qe" ? settings.models?.["metricx-qe"] : undefined;
  const options = {
    id,
    ...(role && modelSettingsFor(role, settings)),
    ...(qeModel && { model: qeModel }),
    ...(plain === "bleu" && { tokenizer: settings.tokenize }),
    ...(plain !== id && { normalizeAsr: settings.normalizeAsr }),
    ...(isLatency && settings.latency),
    ...ownOptions(entry, settings),
  };
  return { module: BUILT_IN_MODULE, export: "createMetric", options: withoutUndefined(options) };
}

/** A built-in metric as a description for `evaluate()`, by its id or an alias. */
export async function describeMetric(name: string, settings: MetricSettings = {}): Promise<Description> {
  checkRoles(settings);
  return describeEntry(await requireEntry(name), settings);
}

/** The recogniser as a description for the `preparations` of `evaluate()`. */
export function describeTranscription(settings: MetricSettings & { readonly wordTimes?: boolean } = {}): Description {
  checkRoles(settings);
  const { detectLanguage, wordTimes } = settings;
  const options = { ...modelSettingsFor("asr", settings), routes: routesOf(settings), detectLanguage, wordTimes };
  return { module: BUILT_IN_MODULE, export: "createTranscription", options: withoutUndefined(options) };
}
