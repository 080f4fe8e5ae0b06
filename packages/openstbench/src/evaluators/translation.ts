import { ModelError, type Sample } from "@openstbench/core";
import { checkOptions, FLAG, hasField, LANGUAGE, POSITIVE } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";

import { Evaluator, lackingInput, loadForEvaluator, nothingSwitchedOn, oneSystem, type Scored } from "./evaluator.ts";
import { bothGiven, type Clips, EVALUATOR_RULES, type EvaluatorOptions, INPUT, LIST, TEXT } from "./options.ts";
import { RECOGNISER_RULES, Recogniser, type RecogniserOptions } from "./recogniser.ts";
import { type EvaluatorResult, fourDecimals, resultOf } from "./results.ts";

/** Which translation metrics run, and with which models and recogniser. */
export type TranslationEvaluatorOptions = EvaluatorOptions &
  RecogniserOptions & {
    /** Each switch but `useBleurt` is on by default. One that you set to `true` must run, or the call throws. */
    readonly useBleu?: boolean;
    readonly useChrf?: boolean;
    /** COMET and COMETKiwi. */
    readonly useComet?: boolean;
    readonly useBleurt?: boolean;
    /** MetricX and MetricX_QE. */
    readonly useMetricx?: boolean;
    /** With `false`, `targetAudio` and `asrText` are ignored. */
    readonly useAsr?: boolean;
    readonly cometModel?: string;
    readonly cometQeModel?: string;
    /** Goes before `bleurtModel`. */
    readonly bleurtPath?: string;
    readonly bleurtModel?: string;
    /** Default: what the model's name says, else 24. */
    readonly metricxVersion?: "23" | "24" | 23 | 24;
    readonly metricxModel?: string;
    /** Needs `metricxVersion: 23`, since MetricX-24 has one model for both. */
    readonly metricxQeModel?: string;
    /** For another, put its `spiece.model` in the model's folder. */
    readonly metricxTokenizer?: "google/mt5-xl";
    /** Has no effect: batches are sized by length, and never move a score. */
    readonly metricxBatchSize?: number;
    /** Must be the version's own: 1536 for 24, and 1024 for 23. */
    readonly metricxMaxInputLength?: 1024 | 1536;
    /** A JSONL file of transcripts in OpenSTBench 1.3.0's format, read and added to. */
    readonly asrCachePath?: string;
  };

type TranscriptInputs = {
  readonly targetAudio: Clips;
  /** Default: `en`. */
  readonly targetLang?: string;
  readonly asrSampleIds?: Input<string | number>;
};

/** A system's text, its speech or both, and what to judge them against. Speech is given as audio or as transcripts. */
export type TranslationInputs = Omit<TranscriptInputs, "targetAudio"> & {
  /** An item may be the list of one sample's references. */
  readonly reference?: Input<string | readonly string[]>;
  /** Further references, each a whole file or list. */
  readonly references?: readonly Input[];
  readonly targetText?: Input;
  readonly source?: Input;
} & (
    | { readonly targetAudio?: Clips; readonly asrText?: never }
    | { readonly targetAudio?: never; readonly asrText?: Input }
  );

const METRICS = [
  { key: "sacreBLEU", id: "bleu", use: "useBleu", needs: ["references"] },
  { key: "chrF++", id: "chrf++", use: "useChrf", needs: ["references"] },
  { key: "COMET", id: "comet", use: "useComet", needs: ["references", "source"] },
  { key: "COMETKiwi", id: "comet-kiwi", use: "useComet", needs: ["source"] },
  { key: "BLEURT", id: "bleurt", use: "useBleurt", needs: ["references"] },
  { key: "MetricX", id: "metricx", use: "useMetricx", needs: ["references"] },
  { key: "MetricX_QE", id: "metricx-qe", use: "useMetricx", needs: ["source"] },
] as const;

type Entry = (typeof METRICS)[number];
type Key = Entry["key"] | `ASR_${Entry["key"]}`;
type AsrCount = "ASR_samples_total" | "ASR_samples_scored" | "ASR_samples_failed" | "ASR_coverage";

/** Scores of the text, and with `ASR_` in front those of the speech, under OpenSTBench 1.3.0's keys. */
export type TranslationResult = EvaluatorResult<Key> & { readonly [Name in AsrCount]?: number };

const TRANSCRIPT_RULES = { targetAudio: INPUT, targetLang: LANGUAGE, asrSampleIds: INPUT };

function checkTranslationOptions(options: TranslationEvaluatorOptions): void {
  const is23 = Number(options?.metricxVersion) === 23;
  const maxInputLength = is23 ? 1024 : 1536;
  checkOptions("TranslationEvaluator", options, {
    ...EVALUATOR_RULES,
    ...RECOGNISER_RULES,
    useBleu: FLAG,
    useChrf: FLAG,
    useComet: FLAG,
    useBleurt: FLAG,
    useMetricx: FLAG,
    useAsr: FLAG,
    cometModel: TEXT,
    cometQeModel: TEXT,
    bleurtPath: TEXT,
    bleurtModel: TEXT,
    asrCachePath: TEXT,
    metricxModel: TEXT,
    metricxBatchSize: POSITIVE,
    metricxQeModel: [
      (value) => is23 && typeof value === "string",
      "a model together with metricxVersion 23, or leave it out: MetricX-24 has one model for both",
    ],
    metricxVersion: [(value) => [23, 24].includes(Number(value)), "23 or 24"],
    metricxTokenizer: [
      (value) => value === "google/mt5-xl",
      '"google/mt5-xl", or put a spiece.model in the model\'s folder',
    ],
    metricxMaxInputLength: [
      (value) => value === maxInputLength,
      `${maxInputLength}, which MetricX-${is23 ? 23 : 24} was trained on, or set metricxVersion`,
    ],
  });
}

/** BLEU, chrF++, COMET, BLEURT and MetricX, of a system's text and of its speech's transcript. */
export class TranslationEvaluator extends Evaluator {
  readonly #options: TranslationEvaluatorOptions;
  readonly #recogniser: Recogniser;

  constructor(options: TranslationEvaluatorOptions = {}) {
    checkTranslationOptions(options);
    super(options);
    this.#options = options;
    this.#recogniser = new Recogniser(options);
  }

  async evaluateAll(inputs: TranslationInputs): Promise<TranslationResult> {
    checkOptions("evaluateAll", inputs, {
      ...TRANSCRIPT_RULES,
      reference: INPUT,
      references: LIST,
      targetText: INPUT,
      source: INPUT,
      asrText: INPUT,
    });
    const { reference = [], references = [], targetText, source, targetLang = "en", asrSampleIds } = inputs;
    const { targetAudio, asrText } = this.#options.useAsr === false ? ({} as TranslationInputs) : inputs;
    if (targetAudio !== undefined && asrText !== undefined) throw bothGiven("targetAudio", "asrText");
    const hasSpeech = (targetAudio ?? asrText) !== undefined;
    if (targetText === undefined && !hasSpeech)
      throw lackingInput("a translation metric", "targetText, targetAudio or asrText");
    const loaded = await loadForEvaluator({
      references: [reference, ...references].filter((input) => !isEmptyList(input)),
      source: isEmptyList(source) ? undefined : source,
      hypotheses: oneSystem(targetText),
      asrTexts: oneSystem(asrText),
      targetAudio: oneSystem(targetAudio),
      ids: hasSpeech ? asrSampleIds : undefined,
      targetLang,
    });
    const { samples } = loaded.systems[0]!;
    const { runnable, sourceless } = this.#choose(samples);
    const prefixes = [...(targetText === undefined ? [] : [""]), ...(hasSpeech ? ["ASR_"] : [])];
    const wanted = prefixes.flatMap((prefix) =>
      runnable.map(({ key, id }) => ({ key: `${prefix}${key}` as Key, id: prefix === "" ? id : `asr-${id}` })),
    );

    const heard =
      targetAudio === undefined
        ? undefined
        : await this.#recogniser.transcribeIfAble(samples, targetLang, this.#options.asrCachePath);
    const settings = { ...this.#modelSettings(), preparations: heard && [heard.preparation] };
    const { scores, warnings } = await this.score(loaded, wanted, settings);
    this.#checkRan(scores);
    const valueless = prefixes.flatMap((prefix) =>
      sourceless.map(({ key }) => ({ key: `${prefix}${key}` as Key, value: null, reason: `${key} needs the source` })),
    );
    // The original leaves a negative score unrounded.
    const round = (value: number) => (value < 0 ? value : fourDecimals(value));
    return {
      ...(hasSpeech && countTranscripts(heard?.texts ?? samples.map((sample) => sample.asrText ?? ""))),
      ...resultOf([...scores, ...valueless], [...(heard?.warnings ?? []), ...warnings], round),
    };
  }

  /** A transcript per clip, in order. It is empty where a clip is missing, silent or unreadable. */
  async getAsrTranscripts(inputs: TranscriptInputs): Promise<string[]> {
    checkOptions("getAsrTranscripts", inputs, TRANSCRIPT_RULES);
    const { targetAudio, targetLang = "en", asrSampleIds } = inputs;
    if (targetAudio === undefined) throw lackingInput("getAsrTranscripts", "targetAudio");
    if (isEmptyList(targetAudio)) return [];
    const { systems } = await loadForEvaluator({ targetAudio: oneSystem(targetAudio), ids: asrSampleIds });
    return (await this.#recogniser.transcribe(systems[0]!.samples, targetLang, this.#options.asrCachePath)).texts;
  }

  override async cleanup(): Promise<void> {
    await super.cleanup();
    await this.#recogniser.cleanup();
  }

  /** The metrics that are switched on and can run, and those that the original reports though there is no source. */
  #choose(samples: readonly Sample[]) {
    const has = (field: "references" | "source") => samples.some((sample) => hasField(sample, field));
    const on = METRICS.filter(({ use }) => this.#options[use] ?? use !== "useBleurt");
    if (on.length === 0) throw nothingSwitchedOn("useBleu or another switch");
    const runnable = on.filter(({ needs }) => needs.every(has));
    const isIdle = ({ use }: Entry) => !runnable.some((entry) => entry.use === use);
    const refused =
      on.find((entry) => isIdle(entry) && this.#options[entry.use]) ?? (runnable.length === 0 ? on[0] : undefined);
    if (refused) throw lackingInput(refused.key, refused.needs.join(" and ").replace("references", "reference"));
    return { runnable, sourceless: on.filter(({ key }) => key === "COMET" && has("references") && !has("source")) };
  }

  #modelSettings() {
    const options = this.#options;
    // Without a version, only MetricX-24's length passes the checks. Stating 24 then refuses a MetricX-23 model.
    const version = options.metricxVersion ?? (options.metricxMaxInputLength && 24);
    const models = {
      comet: options.cometModel,
      "comet-kiwi": options.cometQeModel,
      bleurt: options.bleurtPath ?? options.bleurtModel,
      metricx: options.metricxModel,
      "metricx-qe": options.metricxQeModel,
    };
    const ofMetricx = version ? { version: Number(version) } : {};
    return { models, metricOptions: { metricx: ofMetricx, "metricx-qe": ofMetricx } };
  }

  /** Throws if the caller set a switch to `true` and none of its models could run. */
  #checkRan(scores: Scored<Key>["scores"]): void {
    for (const { use } of METRICS.filter((entry) => this.#options[entry.use])) {
      const own = scores.filter(({ key }) =>
        METRICS.some((entry) => entry.use === use && entry.key === key.replace("ASR_", "")),
      );
      if (!own.every(({ failed }) => failed)) continue;
      throw new ModelError({
        problem: `${own[0]!.key} could not run: ${own[0]!.reason}`,
        remedy: `Or set ${use} to false.`,
      });
    }
  }
}

/** The original takes an empty list for an input that was left out. */
const isEmptyList = (input: unknown) => Array.isArray(input) && input.length === 0;

function countTranscripts(texts: readonly string[]): Record<AsrCount, number> {
  const scored = texts.filter((text) => text.trim() !== "").length;
  return {
    ASR_samples_total: texts.length,
    ASR_samples_scored: scored,
    ASR_samples_failed: texts.length - scored,
    ASR_coverage: fourDecimals(scored / texts.length),
  };
}
