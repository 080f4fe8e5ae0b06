import { join } from "node:path";
import { type ASRBackendLike, type ASRRouter, transcription } from "@openstbench/asr";
import { OptionError, type Preparation, type Sample, type Warning } from "@openstbench/core";
import { checkOptions, FLAG, LANGUAGE, messageOf, type OptionRule } from "@openstbench/core/internal";
import type { Input } from "@openstbench/dataset";
import { loadStreamingSources } from "@openstbench/dataset/internal";
import type { Recipe } from "@openstbench/engine";
import { type AnyAgent, type RunAgentOptions, runAgent } from "@openstbench/streaming";
import { describeTranscription } from "../catalogue/describe.ts";
import { pick } from "../pick.ts";
import { Evaluator, inOpenSTBenchOrder } from "./evaluator.ts";
import { instanceOf, type LatencyInstance } from "./latency-instances.ts";
import { type LatencyResult, latencyResultOf, wantedMetrics } from "./latency-keys.ts";
import { writePlots } from "./latency-plot.ts";
import { bothGiven, type Clips, EVALUATOR_RULES, type EvaluatorOptions, INPUT, OBJECT, TEXT } from "./options.ts";

/** The agent to run, how its source is fed to it, and how its speech is transcribed. */
export type LatencyEvaluatorOptions = EvaluatorOptions &
  Pick<RunAgentOptions, "pollIntervalMs" | "clock" | "sampleRate" | "concurrency" | "timeLimitMs"> & {
    readonly agent: AnyAgent;
    /** In milliseconds. Default: 20. */
    readonly segmentSize?: number;
    /** Default: `word`. */
    readonly latencyUnit?: RunAgentOptions["unit"];
    readonly targetLanguage?: string;
    readonly sourceLanguage?: string;
    /**
     * Whether `showAllMetrics` adds the SpeechAlign forms, which take their word times from a recogniser.
     * Default: only if one of the next four is given, so that no model is downloaded unasked.
     */
    readonly asrFallbackForS2sAlignment?: boolean;
    /** Default: `medium`. */
    readonly asrModel?: string;
    readonly asrDevice?: EvaluatorOptions["device"];
    readonly asrBackend?: ASRBackendLike;
    readonly asrRouter?: ASRRouter;
    /** These two have no effect: no forced aligner is run. */
    readonly alignmentAcousticModel?: string;
    readonly alignmentDictionaryModel?: string;
  };

/** The clips to feed the agent, their references, and where its log goes. */
export type LatencyRunInputs = Pick<RunAgentOptions, "task" | "resume"> & {
  readonly sourceFiles: Clips;
  readonly refFiles?: Input;
  /** Default: `./output`. */
  readonly outputDir?: string;
  /** Writes `visual/<index>.svg` for each sample that has output. */
  readonly visualize?: boolean;
};

/** Which values of the latest run `computeLatency` reports. The agent is not run again. */
export type ComputeLatencyOptions = {
  /** Puts the computation-aware values under the main keys. */
  readonly computationAware?: boolean;
  readonly showAllMetrics?: boolean;
  /** Has no effect: the latest run's own output is scored. */
  readonly outputDir?: string;
};

const NUMBER: OptionRule = [(value) => typeof value === "number", "a number"];
const AGENT: OptionRule = [(value) => OBJECT[0](value) || typeof value === "function", "an agent"];

const RULES = {
  ...EVALUATOR_RULES,
  agent: AGENT,
  clock: TEXT,
  latencyUnit: TEXT,
  targetLanguage: LANGUAGE,
  sourceLanguage: LANGUAGE,
  segmentSize: NUMBER,
  pollIntervalMs: NUMBER,
  sampleRate: NUMBER,
  concurrency: NUMBER,
  timeLimitMs: NUMBER,
  asrFallbackForS2sAlignment: FLAG,
  asrModel: TEXT,
  asrDevice: TEXT,
  asrBackend: OBJECT,
  asrRouter: OBJECT,
  alignmentAcousticModel: TEXT,
  alignmentDictionaryModel: TEXT,
} satisfies Record<keyof LatencyEvaluatorOptions, OptionRule>;

/** Runs a streaming agent, and measures how far its output lags behind the speaker. */
export class LatencyEvaluator extends Evaluator {
  readonly #options: LatencyEvaluatorOptions;
  #recorded: { readonly samples: readonly Sample[]; readonly warnings: readonly Warning[] } | undefined;

  constructor(options: LatencyEvaluatorOptions) {
    checkOptions("LatencyEvaluator", options, RULES);
    if (options.asrBackend !== undefined && options.asrRouter !== undefined) throw bothGiven("asrBackend", "asrRouter");
    super(options);
    this.#options = { ...options, latencyUnit: options.latencyUnit ?? "word" };
  }

  /** Records every source, and gives the instances by index. The log in `outputDir` can be scored again later. */
  async run(inputs: LatencyRunInputs): Promise<LatencyInstance[]> {
    const rules = { sourceFiles: INPUT, refFiles: INPUT, task: TEXT, outputDir: TEXT, visualize: FLAG, resume: FLAG };
    checkOptions("run", inputs, rules);
    const { sourceFiles, refFiles, task, outputDir = "output", visualize, resume } = inputs;
    const { agent, segmentSize, latencyUnit: unit, sourceLanguage, targetLanguage } = this.#options;
    this.#recorded = undefined;
    const { sources, warnings } = await loadStreamingSources(
      inOpenSTBenchOrder({
        sourceAudio: sourceFiles,
        references: refFiles === undefined ? [] : [refFiles],
        sourceLang: sourceLanguage,
        targetLang: targetLanguage,
      }),
    );
    const { samples } = await runAgent(agent, sources, {
      task,
      outputDir,
      resume,
      unit,
      segmentMs: segmentSize,
      sourceLang: sourceLanguage,
      targetLang: targetLanguage,
      ...pick(this.#options, ["clock", "pollIntervalMs", "sampleRate", "concurrency", "timeLimitMs"]),
      ...pick(this.#options, ["signal", "onProgress"]),
    });
    this.#recorded = { samples, warnings };
    const instances = samples.map((sample, index) => instanceOf(sample, index, unit));
    if (visualize) await writePlots(join(outputDir, "visual"), instances);
    return instances;
  }

  async computeLatency(options: ComputeLatencyOptions = {}): Promise<LatencyResult> {
    checkOptions("computeLatency", options, { computationAware: FLAG, showAllMetrics: FLAG, outputDir: TEXT });
    if (this.#recorded === undefined) {
      throw new OptionError({ problem: "nothing has been recorded", remedy: "Await run() first." });
    }
    const { samples } = this.#recorded;
    const warnings = [...this.#recorded.warnings];
    const speaks = samples.some(({ targetAudio }) => targetAudio !== undefined);
    const aligner = options.showAllMetrics && speaks ? await this.#aligner(warnings) : undefined;
    const wanted = wantedMetrics(samples, { aligned: aligner !== undefined });
    const scored = await this.score({ systems: [{ name: "system", samples }], warnings }, wanted, {
      latency: { unit: this.#options.latencyUnit, keepSilence: true },
      preparations: aligner && [aligner],
    });
    return latencyResultOf(scored, wanted, options);
  }

  override async cleanup(): Promise<void> {
    await super.cleanup();
    this.#recorded = undefined;
    await (this.#options.asrBackend ?? this.#options.asrRouter)?.cleanup?.();
  }

  async #aligner(warnings: Warning[]): Promise<Recipe<Preparation> | undefined> {
    const { asrFallbackForS2sAlignment, asrModel, asrDevice, device, threads, targetLanguage } = this.#options;
    const backend = this.#options.asrBackend ?? this.#options.asrRouter;
    if (!(asrFallbackForS2sAlignment ?? backend ?? asrModel ?? asrDevice)) return undefined;
    if (backend === undefined) {
      const models = { asr: asrModel };
      return describeTranscription({ models, device: asrDevice ?? device, threads, wordTimes: true });
    }
    const own = transcription({ backend, targetLang: targetLanguage, wordTimes: true });
    try {
      await own.check?.();
      return { ...own, close: undefined };
    } catch (error) {
      warnings.push({ code: "no-word-times", message: `The SpeechAlign forms are left out. ${messageOf(error)}` });
      return undefined;
    }
  }
}
