import type { System } from "@openstbench/core";
import { checkOptions, FLAG } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";
import { Evaluator, lackingInput, loadForEvaluator, oneSystem, type Wanted } from "./evaluator.ts";
import { type Clips, EVALUATOR_RULES, type EvaluatorOptions, INPUT, OBJECT, TEXT } from "./options.ts";
import { type EvaluatorResult, fourDecimals, resultOf } from "./results.ts";

/** The emotion model and its labels, under OpenSTBench's names in camel case. */
export type EmotionEvaluatorOptions = EvaluatorOptions & {
  /** A checkpoint, its folder or a Hugging Face id. Default: emotion2vec+ large. */
  readonly e2vModelPath?: string;
  /** Renames the model's labels before they are compared with yours, such as `{ disgusted: "disgust" }`. */
  readonly customLabelMap?: Readonly<Record<string, string>>;
};

/** Any two of source audio, target audio and labels. Which are given decides the metrics. */
export type EmotionInputs = {
  /** With labels and no `targetAudio`, it is the audio that is classified. */
  readonly sourceAudio?: Clips;
  readonly targetAudio?: Clips;
  readonly referenceLabels?: Input;
  /** Has no effect: nothing is ever printed. */
  readonly verbose?: boolean;
};

type Key = "Emotion2Vec_Cosine_Similarity" | "Audio_Emotion_Accuracy";

/** Similarity where both sides' audio was given, and accuracy where labels were, under OpenSTBench 1.3.0's keys. */
export type EmotionResult = EvaluatorResult<Key>;

/** Whether a system's speech keeps the source's emotion, by emotion2vec. */
export class EmotionEvaluator extends Evaluator {
  readonly #options: EmotionEvaluatorOptions;

  constructor(options: EmotionEvaluatorOptions = {}) {
    checkOptions("EmotionEvaluator", options, { ...EVALUATOR_RULES, e2vModelPath: TEXT, customLabelMap: OBJECT });
    super(options);
    this.#options = options;
  }

  async evaluateAll(inputs: EmotionInputs): Promise<EmotionResult> {
    checkOptions("evaluateAll", inputs, {
      sourceAudio: INPUT,
      targetAudio: INPUT,
      referenceLabels: INPUT,
      verbose: FLAG,
    });
    const { sourceAudio, targetAudio, referenceLabels } = inputs;
    const wanted: Wanted<Key>[] = [];
    if (sourceAudio !== undefined && targetAudio !== undefined)
      wanted.push({ key: "Emotion2Vec_Cosine_Similarity", id: "emotion-similarity" });
    if (referenceLabels !== undefined && (targetAudio ?? sourceAudio) !== undefined)
      wanted.push({ key: "Audio_Emotion_Accuracy", id: "emotion-accuracy" });
    if (wanted.length === 0)
      throw lackingInput("an emotion metric", "two of sourceAudio, targetAudio and referenceLabels");

    const loaded = await loadForEvaluator({
      sourceAudio,
      targetAudio: oneSystem(targetAudio),
      emotion: referenceLabels,
    });
    const systems = targetAudio === undefined ? loaded.systems.map(hearingItsSource) : loaded.systems;
    const { e2vModelPath, customLabelMap: labelMap } = this.#options;
    const metricOptions = labelMap && { "emotion-accuracy": { labelMap } };
    const { scores, warnings } = await this.score({ ...loaded, systems }, wanted, {
      models: { emotion: e2vModelPath },
      metricOptions,
    });
    return resultOf(scores, warnings, fourDecimals);
  }
}

function hearingItsSource({ name, samples }: System): System {
  const moved = samples.map(({ sourceAudio, absent, ...sample }) => ({
    ...sample,
    targetAudio: sourceAudio,
    absent: { targetAudio: absent?.sourceAudio },
  }));
  return { name, samples: moved };
}
