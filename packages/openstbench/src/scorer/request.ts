import type { AudioLike, Metric, Sample, System } from "@openstbench/core";
import { FLAG, isRecord, LANGUAGE, type OptionRule } from "@openstbench/core/internal";
import type { Recipe, StatisticsOptions } from "@openstbench/engine";
import { TEXT_NORM } from "@openstbench/text-norm/internal";
import type { MetricSettings } from "../catalogue/settings.ts";
import { LIST, WORK_RULES } from "../evaluators/options.ts";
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
export type LooseSample = Omit<Sample<AudioLike>, "id"> & {
  readonly id?: string | number;
  readonly reference?: string;
};

/** One call of a scorer: the `samples` of one system, or `systems` to compare, as `loadInputs()` gives them. */
export type ScoreRequest = CallSettings &
  Pick<ScoreOptions, "signal" | "onProgress" | "warnings" | "recordings" | "clipFolder"> &
  (
    | { readonly samples: readonly LooseSample[]; readonly systems?: undefined }
    | { readonly systems: readonly System<AudioLike>[]; readonly samples?: undefined }
  );

export const NAMES: OptionRule = [
  (value) => Array.isArray(value) && value.every((name) => typeof name === "string"),
  "a list of names",
];
export const OBJECT: OptionRule = [isRecord, "an object"];
const NAME: OptionRule = [(value) => typeof value === "string", "a name"];
const NUMBER: OptionRule = [(value) => typeof value === "number", "a number"];

export const CALL_RULES: Record<keyof CallSettings, OptionRule> = {
  metrics: LIST,
  targetLang: LANGUAGE,
  sourceLang: LANGUAGE,
  tokenize: NAME,
  textNorm: TEXT_NORM,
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
  onProgress: WORK_RULES.onProgress,
  warnings: LIST,
  recordings: LIST,
  clipFolder: NAME,
};
