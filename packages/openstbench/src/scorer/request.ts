import { fileURLToPath } from "node:url";
import { type AudioLike, InputError, type Metric, OptionError, type Sample, type System } from "@openstbench/core";
import { ALL_FIELDS, FLAG, isRecord, LANGUAGE, type OptionRule, withAudioInputs } from "@openstbench/core/internal";
import { findMistakes } from "@openstbench/dataset/internal";
import type { Recipe, StatisticsOptions } from "@openstbench/engine";
import { pairSystems } from "@openstbench/engine/internal";
import type { MetricSettings } from "../catalogue/settings.ts";
import { nearest } from "../nearest.ts";
import type { ScoreOptions } from "../score.ts";

/** What each call may choose. Given to `openScorer`, they are the defaults of all its calls. */
export type CallSettings = Omit<MetricSettings, "models" | "device" | "threads" | "precision"> &
  Omit<StatisticsOptions, "signal"> & {
    /** As for `score()`: ids, dimensions, `all` or `default`, and metrics of your own. */
    readonly metrics?: readonly (string | Recipe<Metric>)[];
    /** For the samples that name none. */
    readonly targetLang?: string;
    readonly sourceLang?: string;
  };

/** A sample whose `id` defaults to its place in the list, and which may have one `reference` for its `references`. */
type LooseSample = Omit<Sample<AudioLike>, "id"> & { readonly id?: string | number; readonly reference?: string };

/** One call of a scorer: the `samples` of one system, or `systems` to compare, as `loadInputs()` gives them. */
export type ScoreRequest = CallSettings &
  Pick<ScoreOptions, "signal" | "onProgress" | "warnings" | "recordings" | "clipFolder"> &
  (
    | { readonly samples: readonly LooseSample[]; readonly systems?: undefined }
    | { readonly systems: readonly System<AudioLike>[]; readonly samples?: undefined }
  );

export const LIST: OptionRule = [Array.isArray, "a list"];
export const NAMES: OptionRule = [
  (value) => Array.isArray(value) && value.every((name) => typeof name === "string"),
  "a list of names",
];
export const OBJECT: OptionRule = [isRecord, "an object"];
export const FUNCTION: OptionRule = [(value) => typeof value === "function", "a function"];
export const NAME: OptionRule = [(value) => typeof value === "string", "a name"];
const NUMBER: OptionRule = [(value) => typeof value === "number", "a number"];

export const CALL_RULES: Record<keyof CallSettings, OptionRule> = {
  metrics: LIST,
  targetLang: LANGUAGE,
  sourceLang: LANGUAGE,
  tokenize: NAME,
  normalizeAsr: FLAG,
  detectLanguage: FLAG,
  latency: OBJECT,
  metricOptions: [
    (value) => isRecord(value) && Object.values(value).every(isRecord),
    "an object that has the options of each metric under its id",
  ],
  baseline: NAME,
  test: NAME,
  holm: FLAG,
  groupBy: NAMES,
  resampleBy: NAME,
  draws: NUMBER,
  seed: NUMBER,
};

export const REQUEST_RULES: Record<keyof ScoreRequest, OptionRule> = {
  samples: LIST,
  systems: [
    (value) => Array.isArray(value) && value.every((system) => Array.isArray(system?.samples)),
    "a list of { name, samples }",
  ],
  ...CALL_RULES,
  signal: [(value) => isRecord(value) && "aborted" in value, "an AbortSignal"],
  onProgress: FUNCTION,
  warnings: LIST,
  recordings: LIST,
  clipFolder: NAME,
};

const SAMPLE_KEYS = ["id", ...ALL_FIELDS.map(({ name }) => name), "reference", "tags", "absent"];

/** A key that nothing reads, such as `target_lang`, would leave the sample to be scored without it. */
function sampleOf(given: LooseSample, index: number): Sample<AudioLike> {
  const refuse = (problem: string, remedy: string) =>
    new InputError({ problem: `samples[${index}] ${problem}`, remedy });
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw refuse("is not an object", "Give each as { source, hypothesis, references }.");
  const unknown = Object.keys(given).find((key) => !SAMPLE_KEYS.includes(key));
  if (unknown !== undefined)
    throw refuse(`has no field "${unknown}"`, `${nearest(unknown, SAMPLE_KEYS)}What is your own goes in tags.`);
  const { id = index, reference, ...fields } = given;
  if (reference === undefined) return { ...fields, id: String(id) };
  if (fields.references !== undefined) throw refuse("has both reference and references", "Put them all in references.");
  return { ...fields, id: String(id), references: [reference] };
}

function inLanguages(system: System<AudioLike>, { sourceLang, targetLang }: CallSettings): System<AudioLike> {
  if (!sourceLang && !targetLang) return system;
  const samples = system.samples.map((sample) => ({
    ...sample,
    sourceLang: sample.sourceLang || sourceLang,
    targetLang: sample.targetLang || targetLang,
  }));
  return { ...system, samples };
}

export function sampleCountOf({ samples, systems }: ScoreRequest): number {
  if ((samples === undefined) !== (systems === undefined))
    return samples?.length ?? systems!.reduce((count, system) => count + system.samples.length, 0);
  const problem = `score() got ${samples ? "both samples and systems" : "nothing to score"}`;
  throw new OptionError({ problem, remedy: "Give the samples of one system, or else systems." });
}

/** Bare samples have not been through `loadInputs()`, so they are looked over here as it would. */
export async function inputsOf({ samples, systems, warnings = [] }: ScoreRequest, languages: CallSettings) {
  if (systems) return { systems: systems.map((system) => inLanguages(system, languages)), warnings };
  const given = inLanguages({ name: "system", samples: Array.from(samples, sampleOf) }, languages);
  const own = await withAudioInputs([given], fileURLToPath);
  // It refuses a malformed sample, which the look would trip over.
  pairSystems(own);
  return { systems: own, warnings: [...warnings, ...findMistakes(own[0]!, false)] };
}
