import type { JsonObject } from "@openstbench/core";
import { normalizeLanguage } from "@openstbench/language-policy";
import type { LatencySettings } from "@openstbench/latency";
import type { Device, ModelSettings, Precision } from "@openstbench/runtime";
import type { TextNorm } from "@openstbench/text-norm";
import type { ModelRole } from "./built-in.ts";

/** A built-in role, which an editor suggests, or any other: a plugin's, a variant's, or `asr:ja` for one language. */
type ByRole<Value> = { readonly [Role in ModelRole | (string & {})]?: Value };

/** A path, a Hugging Face id or a short name for each role, as in `{ asr: "large-v3", "asr:ja": "medium" }`. */
export type ModelChoices = ByRole<string>;

/** How the built-in metrics are set up. */
export type MetricSettings = {
  /** A path, a Hugging Face id or a short name for each role. */
  readonly models?: ModelChoices;
  readonly device?: Device;
  readonly threads?: number;
  /** For every model, or by role. */
  readonly precision?: Precision | ByRole<Precision>;
  /** BLEU's tokenizer, in place of the target language's. */
  readonly tokenize?: string;
  /** How texts are made comparable for `wer`, `cer` and the `asr-` forms. Default: `openstbench`. */
  readonly textNorm?: TextNorm;
  /** With the default `textNorm`, lower-cases both sides of the `asr-` forms and strips their punctuation. */
  readonly normalizeAsr?: boolean;
  /** Lets the recogniser detect each clip's language, and not assume the target language. */
  readonly detectLanguage?: boolean;
  readonly latency?: Omit<LatencySettings, "targetLang">;
  /** By metric id, the options of its own package, such as `{ bleu: { lowercase: true } }`. They reach its `asr-` form. */
  readonly metricOptions?: Readonly<Record<string, JsonObject>>;
};

export const METRIC_SETTINGS = [
  "models",
  "device",
  "threads",
  "precision",
  "tokenize",
  "textNorm",
  "normalizeAsr",
  "detectLanguage",
  "latency",
  "metricOptions",
] as const;

export const rolesNamedIn = ({ models = {}, precision }: MetricSettings): string[] =>
  Object.keys({ ...models, ...(typeof precision === "object" && precision) });

/** A model that is given for `narrowerRole`, such as a variant's, goes before that of `role`. */
export function modelSettingsFor(role: string, settings: MetricSettings, narrowerRole = role): ModelSettings {
  const { models, device, threads, precision } = settings;
  return {
    model: models?.[narrowerRole] ?? models?.[role],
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

/** The recogniser that was named for a language, if any was. */
export function recogniserFor(language: string | undefined, settings: MetricSettings): string | undefined {
  const route = Object.entries(routesOf(settings)).find(
    ([own]) => normalizeLanguage(own) === normalizeLanguage(language),
  );
  return route?.[1] ?? settings.models?.asr;
}
