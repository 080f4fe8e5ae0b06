// What a worker will run. No module, path, address or model name that arrives over the queue is ever used.
import { isDeepStrictEqual } from "node:util";
import { type Description, type JsonObject, OptionError } from "@openstbench/core";
import { BUILT_IN_MODULE } from "../built-in-module.ts";
import { describeEntry, describeTranscription } from "./describe.ts";
import { requireEntry } from "./find.ts";
import { MODEL_ROLES, type ModelRole } from "./models.ts";
import { loadPlugins, type PluginMetric } from "./plugins.ts";
import { checkRoles, type MetricSettings } from "./settings.ts";

export type Allowance = Pick<MetricSettings, "models" | "device" | "threads" | "precision" | "metricOptions"> & {
  /** The roles whose default model may be loaded. Default: none if `models` names any, and otherwise all. */
  readonly allow?: readonly ModelRole[];
  readonly plugins?: readonly string[];
};

const refusal = (problem: string, remedy: string) => new OptionError({ problem, remedy });

function checkAllowed(role: ModelRole, asked: JsonObject, { models = {}, allow }: Allowance): void {
  const named = Object.keys(models);
  if (named.some((key) => key.replace(/:.*|-qe$/, "") === role)) return;
  // Known without fetching the default model only to find that its digest differs.
  if (asked.model !== undefined || Object.keys(asked.routes ?? {}).length > 0) {
    throw refusal(`the run names its own ${role} model`, `Start the worker with the same, as --model ${role}=MODEL.`);
  }
  if (allow ? allow.includes(role) : named.length === 0) return;
  throw refusal(`it may not load a ${role} model`, `Start it with --allow ${role}.`);
}

/** The run chooses how to score, and the worker what to load. */
async function acceptBuiltIn({ export: name, options: asked = {} }: Description, own: Allowance): Promise<Description> {
  const precision = own.precision ?? (asked.precision as MetricSettings["precision"]);
  const settings = { models: own.models, device: own.device, threads: own.threads, precision };
  const flag = (key: string) => asked[key] === true || undefined;
  if (name === "createTranscription") {
    checkAllowed("asr", asked, own);
    return describeTranscription({ ...settings, detectLanguage: flag("detectLanguage"), wordTimes: flag("wordTimes") });
  }
  const entry = await requireEntry(String(asked.id));
  if (entry.role) checkAllowed(entry.role, asked, own);
  const options = Object.fromEntries(Object.entries(asked).filter(([key]) => entry.options?.includes(key)));
  const metricOptions = { [entry.id]: options };
  return describeEntry(entry, { ...settings, normalizeAsr: flag("normalizeAsr"), metricOptions });
}

const fileName = (module: string) => module.split(/[/\\]/).at(-1);

function acceptPlugin(asked: Description, plugins: Iterable<PluginMetric>, own: Allowance): Description {
  const name = fileName(asked.module);
  const found = [...plugins].find(({ description }) => {
    return fileName(description.module) === name && description.export === asked.export;
  });
  if (!found) throw refusal(`it has not loaded the plugin ${name}`, "Start it with --plugin.");
  const options = own.metricOptions?.[found.metric.id];
  if (isDeepStrictEqual(options ?? {}, asked.options ?? {})) return { ...found.description, options };
  throw refusal(`it has other options for ${found.metric.id}`, "Start it with the run's --set.");
}

/** Gives the function that turns a run's description into this worker's own, or throws the reason to refuse. */
export async function acceptorOf(own: Allowance): Promise<(asked: Description) => Promise<Description>> {
  checkRoles(own);
  const unknown = own.allow?.find((role) => !MODEL_ROLES.includes(role));
  if (unknown) throw refusal(`there is no model role "${unknown}"`, `The roles are ${MODEL_ROLES.join(", ")}.`);
  const plugins = await loadPlugins(own.plugins);
  return async (asked) =>
    asked.module === BUILT_IN_MODULE ? acceptBuiltIn(asked, own) : acceptPlugin(asked, plugins.values(), own);
}
