import type { AudioLike } from "@openstbench/core";
import { checkOptions, FLAG } from "@openstbench/core/internal";
import { customSpeakerMetric, type SpeakerEmbedding } from "@openstbench/speaker";
import { Evaluator, lackingInput, loadForEvaluator, nothingSwitchedOn, oneSystem, type Wanted } from "./evaluator.ts";
import { type Clips, EVALUATOR_RULES, type EvaluatorOptions, TEXT } from "./options.ts";
import { type EvaluatorResult, resultOf, unrounded } from "./results.ts";

/** Which of the two speaker models run, and from which weights. */
export type SpeakerSimilarityEvaluatorOptions = EvaluatorOptions & {
  /** A checkpoint or a Hugging Face id, or your own function from a 16 kHz clip to its embedding. */
  readonly wavlmModel?: string | SpeakerEmbedding;
  readonly resemblyzerWeightsPath?: string;
  /** By default a model runs unless only the other one is named. */
  readonly useWavlm?: boolean;
  readonly useResemblyzer?: boolean;
};

type Key = "wavlm_large_similarity" | "resemblyzer_similarity";

/** The cosine of one pair of clips by each model that ran, under OpenSTBench 1.3.0's keys. */
export type SpeakerSimilarityResult = EvaluatorResult<Key>;

/** Each model's mean cosine over the pairs, and each pair's own, under OpenSTBench 1.3.0's keys. */
export type SpeakerSimilarityBatchResult = EvaluatorResult<`average_${Key}`> & {
  /** Each pair's paths, where its clips are files that exist, and its scores. */
  readonly details: readonly {
    readonly ref?: string;
    readonly synth?: string;
    readonly score: { readonly [Name in Key]?: number | null };
  }[];
};

function checkBothSides(ref: unknown, synth: unknown): void {
  if (!ref || !synth) throw lackingInput("speaker similarity", "two arguments, the source's audio and the system's");
}

/** How alike the source's and the output's voices are, by WavLM and by Resemblyzer. */
export class SpeakerSimilarityEvaluator extends Evaluator {
  readonly #options: SpeakerSimilarityEvaluatorOptions;

  constructor(options: SpeakerSimilarityEvaluatorOptions = {}) {
    checkOptions("SpeakerSimilarityEvaluator", options, {
      ...EVALUATOR_RULES,
      wavlmModel: [(value) => typeof value === "string" || typeof value === "function", "a path, an id or a function"],
      resemblyzerWeightsPath: TEXT,
      useWavlm: FLAG,
      useResemblyzer: FLAG,
    });
    super(options);
    this.#options = options;
  }

  async evaluate(refWav: AudioLike, synthWav: AudioLike): Promise<SpeakerSimilarityResult> {
    checkBothSides(refWav, synthWav);
    const { scores, warnings } = await this.#compare([refWav], [synthWav]);
    return resultOf(scores, warnings, unrounded);
  }

  async evaluateBatch(refWavs: Clips, synthWavs: Clips): Promise<SpeakerSimilarityBatchResult> {
    checkBothSides(refWavs, synthWavs);
    const { scores, warnings, run, wanted } = await this.#compare(refWavs, synthWavs);
    const averages = scores.map((score) => ({ ...score, key: `average_${score.key}` as const }));
    const details = run.samples.map((record) => ({
      ref: record.source_audio,
      synth: record.target_audio,
      score: Object.fromEntries(wanted.map(({ key, id }) => [key, record.scores[id]])),
    }));
    return { ...resultOf(averages, warnings, unrounded), details };
  }

  async #compare(sourceAudio: Clips, targetAudio: Clips) {
    const { wavlmModel, resemblyzerWeightsPath, useWavlm, useResemblyzer } = this.#options;
    const wanted: Wanted<Key>[] = [];
    if (useWavlm ?? (wavlmModel !== undefined || resemblyzerWeightsPath === undefined)) {
      const id = "speaker-wavlm";
      const metric = typeof wavlmModel === "function" ? customSpeakerMetric({ id, embed: wavlmModel }) : undefined;
      wanted.push({ key: "wavlm_large_similarity", id, metric });
    }
    if (useResemblyzer ?? (resemblyzerWeightsPath !== undefined || wavlmModel === undefined)) {
      wanted.push({ key: "resemblyzer_similarity", id: "speaker-resemblyzer" });
    }
    if (wanted.length === 0) throw nothingSwitchedOn("useWavlm or useResemblyzer");
    const models = {
      wavlm: typeof wavlmModel === "string" ? wavlmModel : undefined,
      resemblyzer: resemblyzerWeightsPath,
    };
    const loaded = await loadForEvaluator({ sourceAudio, targetAudio: oneSystem(targetAudio) });
    return { ...(await this.score(loaded, wanted, { models })), wanted };
  }
}
