import { recogniser } from "@openstbench/asr/definitions";
import { type Description, type JsonObject, OptionError } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { BUILT_IN_MODULE } from "../built-in-module.ts";
import { nearest } from "../nearest.ts";
import { type CatalogueEntry, requireEntry } from "./find.ts";
import { checkRoles, isChosenBy } from "./models.ts";
import { METRIC_SETTINGS, type MetricSettings, modelSettingsFor, rolesNamedIn, routesOf } from "./settings.ts";

const withoutUndefined = (options: object): JsonObject => JSON.parse(JSON.stringify(options));

function ownOptions({ id, formOf = id, options: known = {} }: CatalogueEntry, { metricOptions = {} }: MetricSettings) {
  const options = { ...metricOptions[formOf], ...metricOptions[id] };
  const names = Object.keys(known);
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      const remedy = names.length > 0 ? `${nearest(name, names)}It has ${names.join(", ")}.` : "It has none.";
      throw new OptionError({ problem: `${id} has no option "${name}"`, remedy });
    }
    if (value === undefined || (known[name]!.check?.(value) ?? true)) continue;
    const problem = `${id} got ${JSON.stringify(value)} for "${name}"`;
    throw new OptionError({ problem, remedy: `Give another value. It means: ${known[name]!.meaning}.` });
  }
  return options;
}

export function describeEntry(entry: CatalogueEntry, settings: MetricSettings): Description {
  const { id, model, plugin = { module: BUILT_IN_MODULE, export: "createMetric" } } = entry;
  if (entry.isUndeclared) return { ...plugin, options: settings.metricOptions?.[id] };
  const options = {
    id,
    ...(model && modelSettingsFor(model.role, settings, model.variant?.role)),
    ...entry.optionsFrom?.(settings),
    ...ownOptions(entry, settings),
  };
  return { ...plugin, options: withoutUndefined(options) };
}

/** A built-in metric as a description for `evaluate()`, by its id or an alias. */
export async function describeMetric(name: string, settings: MetricSettings = {}): Promise<Description> {
  checkOptionNames("describeMetric()", settings, METRIC_SETTINGS);
  await checkRoles(rolesNamedIn(settings));
  return describeEntry(await requireEntry(name), settings);
}

type RecogniserSettings = MetricSettings & { readonly wordTimes?: boolean };

export function describeRecogniser(settings: RecogniserSettings, rolesToCheck?: readonly string[]): Description {
  const { detectLanguage, wordTimes } = settings;
  const model = modelSettingsFor(recogniser.role, settings);
  const options = { ...model, routes: routesOf(settings), detectLanguage, wordTimes, rolesToCheck };
  return { module: BUILT_IN_MODULE, export: "createTranscription", options: withoutUndefined(options) };
}

/** The recogniser as a description for the `preparations` of `evaluate()`. */
export function describeTranscription(settings: RecogniserSettings = {}): Description {
  checkOptionNames("describeTranscription()", settings, [...METRIC_SETTINGS, "wordTimes"]);
  // Other roles are known only after an import, so a mistyped one is refused when `evaluate()` makes the recogniser.
  const others = rolesNamedIn(settings).filter((name) => !isChosenBy(recogniser, name));
  return describeRecogniser(settings, others.length > 0 ? others : undefined);
}
