import {
  type Description,
  type Measurement,
  type Metric,
  type MetricInfo,
  OptionError,
  type Preparation,
} from "@openstbench/core";
import { assertMetric, assertPreparation } from "./contract.ts";
import { type ModuleResolver, makeDescribed, resolveModule } from "./descriptions.ts";
import { type Keeper, keeperOf } from "./measuring/keeper.ts";
import type { Runner } from "./measuring/runner.ts";

/**
 * A description is made once per target language, and runs its model in a child process. A function is also called
 * once per language, and an object serves all languages; both run in this process.
 */
export type Recipe<Made> = Description | Made | ((options: { targetLang?: string }) => Made | Promise<Made>);

/** A metric or a preparation, made for one language. */
export type Planned<Made> = {
  readonly made: Made;
  readonly description: Description | undefined;
  readonly targetLang: string | undefined;
};

/** By normalised language code. */
export type PerLanguage<Made> = ReadonlyMap<string, Planned<Made>>;

/** Normalised language codes, each with one of its spellings in the input. */
export type Languages = ReadonlyMap<string, string | undefined>;

export type PlannedMetric = { readonly id: string; readonly info: MetricInfo; readonly made: PerLanguage<Metric> };

type Making = { readonly resolver: ModuleResolver; readonly keeper: Keeper | undefined };

export const makingFor = (options: { readonly resolveModule?: ModuleResolver; readonly runner?: Runner }): Making => ({
  resolver: options.resolveModule ?? resolveModule,
  keeper: keeperOf(options.runner),
});

async function makePerLanguage<Made extends Measurement<unknown>>(
  recipe: Recipe<Made>,
  assertShape: (made: unknown, what: string) => asserts made is Made,
  languages: Languages,
  { resolver, keeper }: Making,
): Promise<PerLanguage<Made>> {
  const description = typeof recipe === "object" && "module" in recipe && !("measure" in recipe) ? recipe : undefined;
  const planned = new Map<string, Planned<Made>>();
  for (const [language, targetLang] of languages) {
    const make = async () => {
      let made: unknown = recipe;
      if (description) made = await makeDescribed(description, resolver(description.module), targetLang);
      else if (typeof recipe === "function") made = await recipe({ targetLang });
      assertShape(made, description ? `what "${description.export}" of ${description.module} gives` : "a given metric");
      return made;
    };
    const made = await (keeper?.made(description ? JSON.stringify(description) : recipe, targetLang, make) ?? make());
    planned.set(language, { made, description, targetLang });
  }
  return planned;
}

export async function planMetrics(
  recipes: readonly Recipe<Metric>[],
  languages: Languages,
  making: Making,
): Promise<PlannedMetric[]> {
  const metrics: PlannedMetric[] = [];
  for (const recipe of recipes) {
    const made = await makePerLanguage(recipe, assertMetric, languages, making);
    const [first] = made.values();
    const { id, label, dimension, better, unit } = first!.made;
    if (metrics.some((metric) => metric.id === id)) {
      throw new OptionError({ problem: `two metrics have the id "${id}"`, remedy: "Drop one, or give it another id." });
    }
    const info = { label, dimension, better, unit: unit ?? null, spec: first!.description ?? null };
    metrics.push({ id, info, made });
  }
  return metrics;
}

export function planPreparations(
  recipes: readonly Recipe<Preparation>[],
  languages: Languages,
  making: Making,
): Promise<PerLanguage<Preparation>[]> {
  return Promise.all(recipes.map((recipe) => makePerLanguage(recipe, assertPreparation, languages, making)));
}
