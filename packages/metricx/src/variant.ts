import { basename } from "node:path";
import { OptionError, type Warning } from "@openstbench/core";
import type { ModelSettings } from "@openstbench/runtime";
import type { MetricxVersion } from "./input.ts";

/** Which MetricX to run, and where. Versions 23 and 24 lay out their input differently. */
export type MetricxOptions = ModelSettings & {
  /** The files do not say which they are. Default: what the model's name or path says, else 24. */
  readonly version?: MetricxVersion;
};

/** Which weights to load and which format of input they expect. */
export type Variant = {
  readonly settings: ModelSettings;
  readonly version: MetricxVersion;
  readonly caveats: readonly Warning[];
  /** Throws if the options contradict each other. */
  check(): void;
};

const DEFAULT_23 = "google/metricx-23-large-v2p0";
const PUBLISHED_23 = /^((?:google\/)?metricx-23)-(large|xl|xxl)-v2p0$/;

/** The model that scores without a reference when `model` is chosen: Google's MetricX-23 has other weights for that. */
export const metricxQeModel = (model: string): string => model.replace(PUBLISHED_23, "$1-qe-$2-v2p0");

/** The parts of a name or path that belong to the model. A project's folder higher up could be called anything. */
function ownNames(model: string): string {
  const parts = model.split(/[/\\]+/).filter(Boolean);
  const own = parts.slice(/\.(bin|safetensors|json|pt)$/.test(model) ? -2 : -1);
  return [...parts.filter((part) => part.startsWith("models--")), ...own].join("/");
}

/** What a name or path says of the model. */
export function namedModel(model: unknown): { version?: MetricxVersion; isQe: boolean } {
  const [, version, qe] = [...ownNames(String(model)).matchAll(/metricx[-_ ]?(2[34])([-_ ]?qe)?/gi)].at(-1) ?? [];
  if (version === undefined) return { isQe: false };
  return version === "23" ? { version: 23, isQe: qe !== undefined } : { version: 24, isQe: false };
}

export function variantOf(options: MetricxOptions, withReferences: boolean): Variant {
  let model = options.model ?? (options.version === 23 ? DEFAULT_23 : undefined);
  if (!withReferences && typeof model === "string") model = metricxQeModel(model);
  const { version: named, isQe: namedQe } = namedModel(model);
  const version = options.version ?? named ?? 24;

  const caveats: Warning[] = [];
  if (model !== undefined && options.version === undefined && named === undefined) {
    const message = `"${basename(String(model))}" was taken for MetricX-24. If it is MetricX-23, set the option "version" to 23.`;
    caveats.push({ code: "assumed-version", message });
  }
  if (version === 23 && !withReferences && !namedQe) {
    const message =
      "MetricX-23 needs its QE weights to score without a reference, and this model's name does not say that it has them.";
    caveats.push({ code: "assumed-qe-weights", message });
  }

  function check(): void {
    const refuse = (problem: string, remedy: string) => {
      throw new OptionError({ problem, remedy });
    };
    if (version !== 23 && version !== 24)
      refuse(`there is no MetricX version ${JSON.stringify(version)}`, "Give 23 or 24.");
    if (named !== undefined && named !== version) refuse(`${model} is not MetricX-${version}`, 'Leave "version" out.');
    if (withReferences && namedQe)
      refuse(`${model} reads no reference`, "Use it for metricx-qe, or name the model without qe.");
  }
  return { settings: { ...options, model }, version, caveats, check };
}
