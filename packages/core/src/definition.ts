import type { Metric } from "./metric.ts";
import type { ModelCard, ModelSettings } from "./model.ts";
import type { Sample } from "./sample.ts";
import type { LazyTokenizer } from "./text/tokens.ts";

/** The model of a metric: its name in `--model ROLE=…`, and as much of its card as is known. */
export type ModelUse<Role extends string = string> = Partial<ModelCard> & {
  readonly role: Role;
  /** Gives the rest of the card, where that takes an import. */
  loadCard?(): Promise<ModelCard>;
  /** For a metric that may need other weights than the rest of its role: its own role, and what that defaults to. */
  readonly variant?: { readonly role: string; modelFor(modelOfRole: string): string };
};

/** All that the command line and `score()` know of a metric. It loads without the metric's own code. */
export interface MetricDefinition<Role extends string = string> {
  /** That of the metric which `make` gives. */
  readonly id: string;
  /** One line, with no full stop. */
  readonly meaning: string;
  readonly range: string;
  /** Other names that choose it, such as its result keys in OpenSTBench 1.3.0. */
  readonly aliases?: readonly string[];
  /** What `--set` may set. Any other name is refused, and so is a value that fails `check`. */
  readonly options?: Readonly<Record<string, { readonly meaning: string; check?(value: unknown): boolean }>>;
  readonly model?: ModelUse<Role>;
  /** When it runs unasked, provided that the inputs have what it needs. */
  readonly chosen: "by-default" | "with-its-model" | "on-request";
  /** Whether these inputs make it one of the default metrics, although it is `on-request`. */
  isUsualFor?(inputs: { readonly samples: readonly Sample[] }): boolean;
  /** Whether `openstbench latency`, which shows fewer of the default metrics than `score`, shows this one. */
  readonly headline?: boolean;
  /** Set on the first release's metrics, whose ids no plugin can have. A later built-in yields its id to a plugin. */
  readonly reserved?: boolean;
  /** The id of the metric that this one wraps, whose options reach it too. */
  readonly formOf?: string;
  /** Set where normalising a text would mislead the metric, so that its `asr-` form takes the transcript as it is. */
  readonly takesTextAsWritten?: boolean;
  /** Whether a group such as `all` includes it, where `needs` does not settle that. */
  appliesTo?(inputs: { readonly samples: readonly Sample[] }): boolean;
  /** The definition for a name that carries a parameter, such as `slc-0.25`. The name is in lower case, with dashes. */
  variantNamed?(name: string): MetricDefinition<Role> | undefined;
  /** The options that it takes from the settings of the whole run, such as `tokenize`. */
  optionsFrom?(runSettings: object): object | undefined;
  /** `settings` holds the target language, its options and, if it has a model, that model's settings. */
  make(
    settings: ModelSettings & { readonly targetLang?: string; readonly [option: string]: unknown },
    installed?: { tokenizerNamed(name: unknown): Promise<LazyTokenizer | undefined> },
  ): Metric | Promise<Metric>;
}
