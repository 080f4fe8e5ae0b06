import { type JsonObject, OptionError } from "@openstbench/core";
import type { LatencySettings } from "@openstbench/latency";
import type { Device, ModelSettings, Precision } from "@openstbench/runtime";
import { nearest } from "../nearest.ts";
import { MODEL_ROLES, type ModelRole } from "./models.ts";

/** `asr:ja` is the recogniser for one language. `metricx-qe` is needed only with MetricX-23, which has two models. */
export type ModelChoices = { readonly [Role in ModelRole | "metricx-qe" | `asr:${string}`]?: string };

/** How the built-in metrics are set up. */
export type MetricSettings = {
  /** A path, a Hugging Face id or a short name for each role. */
  readonly models?: ModelChoices;
  readonly device?: Device;
  readonly threads?: number;
  /** For every model, or by role. */
  readonly precision?: Precision | { readonly [Role in ModelRole]?: Precision };
  /** BLEU's tokenizer, in place of the target language's. */
  readonly tokenize?: string;
  /** Lower-cases both sides of the `asr-` forms and strips their punctuation. */
  readonly normalizeAsr?: boolean;
  /** Lets the recogniser detect each clip's language, and not assume the target language. */
  readonly detectLanguage?: boolean;
  readonly latency?: Omit<LatencySettings, "targetLang">;
  /** By metric id, the options of its own package, such as `{ bleu: { lowercase: true } }`. They reach its `asr-` form. */
  readonly metricOptions?: Readonly<Record<string, JsonObject>>;
};

export function checkRoles({ models = {}, precision }: MetricSettings): void {
  const roles = [...MODEL_ROLES, "metricx-qe"];
  const given = [...Object.keys(models), ...(typeof precision === "object" ? Object.keys(precision) : [])];
  const unknown = given.find((role) => !roles.includes(role) && !/^asr:./.test(role));
  if (unknown === undefined) return;
  throw new OptionError({
    problem: `there is no model role "${unknown}"`,
    remedy: `${nearest(unknown, roles)}The roles are ${roles.join(", ")}, and asr:LANGUAGE.`,
  });
}

export function modelSettingsFor(
  role: ModelRole,
  { models, device, threads, precision }: MetricSettings,
): ModelSettings {
  return {
    model: models?.[role],
    device,
    threads,
    precision: typeof precision === "object" ? precision[role] : precision,
  };
}

/** The recogniser of each language that has its own. */
export const routesOf = ({ models = {} }: MetricSettings): Record<string, string> =>
  Object.fromEntries(
    Object.entries(models).flatMap(([role, model]) =>
      role.startsWith("asr:") && model ? [[role.slice(4), model]] : [],
    ),
  );
