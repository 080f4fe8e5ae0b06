import { checkOptions, FLAG, LANGUAGE, type OptionRule } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";
import { languagePolicy } from "@openstbench/language-policy";
import { Evaluator, lackingInput, loadForEvaluator, nothingSwitchedOn, oneSystem, type Wanted } from "./evaluator.ts";
import { type Clips, EVALUATOR_RULES, type EvaluatorOptions, INPUT, TEXT } from "./options.ts";
import { RECOGNISER_RULES, Recogniser, type RecogniserOptions } from "./recogniser.ts";
import { type EvaluatorResult, fourDecimals, resultOf } from "./results.ts";

/** Which of UTMOS and the error rate run, and with which models. */
export type SpeechQualityEvaluatorOptions = EvaluatorOptions &
  RecogniserOptions & {
    /** Both are on by default. One that you set to `true` must have its inputs, or the call throws. */
    readonly useWer?: boolean;
    readonly useUtmos?: boolean;
    readonly utmosCkptPath?: string;
    /** Has no effect: it names a checkout of SpeechMOS's code, which is not needed. */
    readonly utmosModelPath?: string;
  };

/** UTMOS needs the audio. The error rate needs the text, and the audio or its transcripts. */
export type SpeechQualityInputs = {
  readonly targetAudio?: Clips;
  /** The system's own text, which its speech should say. */
  readonly targetText?: Input;
  /** Default: `en`. */
  readonly targetLang?: string;
  /** Transcripts to use in place of the recogniser's. */
  readonly asrText?: Input;
};

type Key = "UTMOS" | "WER_Consistency" | "CER_Consistency";

/** UTMOS, and WER or CER as the language has it, under OpenSTBench 1.3.0's keys. */
export type SpeechQualityResult = EvaluatorResult<Key>;

/** A checkpoint that was given as the code's folder would leave the default weights in force. */
const CODE_FOLDER: OptionRule = [
  (value) => typeof value === "string" && !/\.(pt|pth|ckpt|bin|safetensors)$/i.test(value),
  "a checkpoint as utmosCkptPath",
];

/** How natural a system's speech sounds, and whether it says what the system wrote. */
export class SpeechQualityEvaluator extends Evaluator {
  readonly #options: SpeechQualityEvaluatorOptions;
  readonly #recogniser: Recogniser;

  constructor(options: SpeechQualityEvaluatorOptions = {}) {
    const rules = { useWer: FLAG, useUtmos: FLAG, utmosCkptPath: TEXT, utmosModelPath: CODE_FOLDER };
    checkOptions("SpeechQualityEvaluator", options, { ...EVALUATOR_RULES, ...RECOGNISER_RULES, ...rules });
    super(options);
    this.#options = options;
    this.#recogniser = new Recogniser(options);
  }

  async evaluateAll(inputs: SpeechQualityInputs): Promise<SpeechQualityResult> {
    checkOptions("evaluateAll", inputs, {
      targetAudio: INPUT,
      targetText: INPUT,
      targetLang: LANGUAGE,
      asrText: INPUT,
    });
    const { targetAudio, targetText, asrText, targetLang = "en" } = inputs;
    const { useWer, useUtmos, utmosCkptPath } = this.#options;
    const unit = languagePolicy(targetLang).errorRateUnit;
    const rate: Wanted<Key> = { key: unit === "wer" ? "WER_Consistency" : "CER_Consistency", id: unit };
    const ratesNaturalness = useUtmos !== false && targetAudio !== undefined;
    const ratesErrors = useWer !== false && targetText !== undefined && (targetAudio ?? asrText) !== undefined;
    if (useUtmos === false && useWer === false) throw nothingSwitchedOn("useUtmos or useWer");
    if (!ratesNaturalness && (useUtmos ?? !ratesErrors)) throw lackingInput("UTMOS", "targetAudio");
    if (!ratesErrors && (useWer ?? !ratesNaturalness))
      throw lackingInput(rate.key, "targetText, with targetAudio or asrText");

    const loaded = await loadForEvaluator({
      hypotheses: oneSystem(targetText),
      asrTexts: oneSystem(asrText),
      targetAudio: oneSystem(targetAudio),
      targetLang,
    });
    const heard =
      ratesErrors && asrText === undefined
        ? await this.#recogniser.transcribe(loaded.systems[0]!.samples, targetLang)
        : undefined;
    const wanted: Wanted<Key>[] = [
      ...(ratesNaturalness ? [{ key: "UTMOS", id: "utmos" } as const] : []),
      ...(ratesErrors ? [rate] : []),
    ];
    const { scores, warnings } = await this.score(loaded, wanted, {
      models: { utmos: utmosCkptPath },
      preparations: heard && [heard.preparation],
    });
    return resultOf(scores, [...(heard?.warnings ?? []), ...warnings], fourDecimals);
  }

  override async cleanup(): Promise<void> {
    await super.cleanup();
    await this.#recogniser.cleanup();
  }
}
