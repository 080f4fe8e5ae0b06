// What a worker will run. No module, path, address or model name that arrives over the queue is ever used.

import { isDeepStrictEqual } from "node:util";
import { recogniser } from "@openstbench/asr/definitions";
import { type Description, type JsonObject, OptionError } from "@openstbench/core";
import type { ModelUse } from "@openstbench/core/internal";
import { optionWord } from "@openstbench/core/internal";
import { BUILT_IN_MODULE } from "../built-in-module.ts";
import type { ModelRole } from "./built-in.ts";
import { describeEntry, describeRecogniser } from "./describe.ts";
import { type CatalogueEntry, findEntry, type Plugins, requireEntry } from "./find.ts";
import { checkRoles, isChosenBy, modelUses, rolesOf } from "./models.ts";
import { loadPlugins } from "./plugins.ts";
import { type MetricSettings, rolesNamedIn } from "./settings.ts";

export type Allowance = Pick<MetricSettings, "models" | "device" | "threads" | "precision" | "metricOptions"> & {
  /** The roles whose default model may be loaded. Default: none if `models` names any, and otherwise all. */
  readonly allow?: readonly (ModelRole | (string & {}))[];
  readonly plugins?: readonly string[];
};

const refusal = (problem: string, remedy: string) => new OptionError({ problem, remedy });

/** With the roles for which the worker was given a model. */
type Worker = Allowance & { readonly namedRoles: readonly string[] };

function checkAllowed({ role }: ModelUse, asked: JsonObject, { namedRoles, allow }: Worker): void {
  if (namedRoles.includes(role)) return;
  // Refused here, so that the default model is not downloaded only to find that its digest differs.
  if (asked.model !== undefined || Object.keys(asked.routes ?? {}).length > 0) {
    throw refusal(
      `the run names its own ${role} model`,
      `Start the worker with the same, as ${optionWord("models", [role, "MODEL"])}.`,
    );
  }
  if (allow ? allow.includes(role) : namedRoles.length === 0) return;
  throw refusal(`it may not load a ${role} model`, `Start it with ${optionWord("allow", role, `allow: ["${role}"]`)}.`);
}

const declaredOptions = ({ options = {} }: CatalogueEntry, given: JsonObject = {}): JsonObject =>
  Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(options, name)));

/** The worker's own models and hardware, at the run's precision unless it has its own. */
function settingsFor(asked: JsonObject, { models, device, threads, precision }: Allowance): MetricSettings {
  return { models, device, threads, precision: precision ?? (asked.precision as MetricSettings["precision"]) };
}

/** The run chooses how to score, and the worker what to load. */
async function acceptBuiltIn({ export: name, options: asked = {} }: Description, own: Worker): Promise<Description> {
  const settings = settingsFor(asked, own);
  const flag = (key: string) => asked[key] === true || undefined;
  if (name === "createTranscription") {
    checkAllowed(recogniser, asked, own);
    return describeRecogniser({ ...settings, detectLanguage: flag("detectLanguage"), wordTimes: flag("wordTimes") });
  }
  const entry = await requireEntry(String(asked.id));
  if (entry.model) checkAllowed(entry.model, asked, own);
  const metricOptions = { [entry.id]: declaredOptions(entry, asked) };
  return describeEntry(entry, { ...settings, normalizeAsr: flag("normalizeAsr"), metricOptions });
}

const fileName = (module: string) => module.split(/[/\\]/).at(-1);

/** A plugin's option may be a path, so the worker uses its own, and only checks that the run's are the same. */
async function acceptPlugin({ options: asked = {}, ...origin }: Description, plugins: Plugins, own: Worker) {
  const name = fileName(origin.module);
  const ofExport = plugins.filter(
    ({ plugin }) => fileName(plugin!.module) === name && plugin!.export === origin.export,
  );
  const entry = ofExport[0]?.isUndeclared ? ofExport[0] : await findEntry(String(asked.id), ofExport);
  if (!entry?.plugin) throw refusal(`it has not loaded the plugin ${name}`, `Start it with ${optionWord("plugins")}.`);
  if (entry.model) checkAllowed(entry.model, asked, own);
  const description = describeEntry(entry, { ...settingsFor(asked, own), metricOptions: own.metricOptions });
  const compared = (options: JsonObject = {}) => (entry.isUndeclared ? options : declaredOptions(entry, options));
  if (isDeepStrictEqual(compared(description.options), compared(asked))) return description;
  throw refusal(`it has other options for ${entry.id}`, `Start it with the run's ${optionWord("metricOptions")}.`);
}

/** Gives the function that turns a run's description into this worker's own, or throws the reason to refuse. */
export async function acceptorOf(own: Allowance): Promise<(asked: Description) => Promise<Description>> {
  const plugins = await loadPlugins(own.plugins);
  await checkRoles(rolesNamedIn(own), plugins);
  const uses = await modelUses(plugins);
  const roles = rolesOf(uses);
  const unknown = own.allow?.find((role) => !roles.includes(role));
  if (unknown) throw refusal(`there is no model role "${unknown}"`, `The roles are ${roles.join(", ")}.`);
  const named = uses.filter((use) => Object.keys(own.models ?? {}).some((name) => isChosenBy(use, name)));
  const worker = { ...own, namedRoles: rolesOf(named) };
  return (asked) =>
    asked.module === BUILT_IN_MODULE ? acceptBuiltIn(asked, worker) : acceptPlugin(asked, plugins, worker);
}
