import { type ASRBackendLike, type ASRRouter, transcription } from "@openstbench/asr";
import {
  isOpenSTBenchError,
  ModelError,
  type Outcome,
  type Preparation,
  type Prepared,
  type Sample,
  skipIfLacking,
  type Warning,
} from "@openstbench/core";
import { FLAG, LANGUAGE, type OptionRule } from "@openstbench/core/internal";
import type { Recipe } from "@openstbench/engine";
import { prepareSamples } from "@openstbench/engine/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { resolveWithBuiltIns } from "../built-in-module.ts";
import { describeTranscription } from "../catalogue/describe.ts";
import { bothGiven, type EvaluatorOptions, OBJECT, TEXT } from "./options.ts";
import { TranscriptFile } from "./transcript-file.ts";

export type RecogniserOptions = {
  /** A size, a Hugging Face id or a path. Default: `medium`. */
  readonly whisperModel?: string;
  /** The language that Whisper is told, in place of `targetLang`. */
  readonly whisperLanguage?: string;
  /** Have each clip's language detected. */
  readonly detectLanguage?: boolean;
} & (
  | {
      /** Takes the place of `whisperModel` and `whisperLanguage`. */ readonly asrBackend?: ASRBackendLike;
      readonly asrRouter?: never;
    }
  | { readonly asrBackend?: never; readonly asrRouter?: ASRRouter }
);

export const RECOGNISER_RULES = {
  whisperModel: TEXT,
  whisperLanguage: LANGUAGE,
  detectLanguage: FLAG,
  asrBackend: OBJECT,
  asrRouter: OBJECT,
} satisfies Record<keyof RecogniserOptions, OptionRule>;

export type Transcripts = {
  /** In the samples' order. Empty where a clip is missing, silent or unreadable. */
  readonly texts: string[];
  /** Hands them to a later `evaluate()`, with the recogniser's signature and the reasons for the gaps. */
  readonly preparation: Preparation;
  readonly warnings: readonly Warning[];
};

const UNSUPPORTED = "unsupported-language";

const handingOver = (signature: string, outcomeOf: (sample: Sample) => Outcome<Prepared>): Preparation => ({
  id: "transcript",
  provides: ["asrText"],
  needs: [],
  reads: [],
  signature: async () => signature,
  measure: async (samples) => samples.map(outcomeOf),
});

/** Transcribes ahead of all scoring, so that a recogniser that cannot work is an error before any metric runs. */
export class Recogniser {
  readonly #options: RecogniserOptions & EvaluatorOptions;
  readonly #own: ASRBackendLike | ASRRouter | undefined;

  constructor(options: RecogniserOptions & EvaluatorOptions) {
    if (options.asrBackend !== undefined && options.asrRouter !== undefined) throw bothGiven("asrBackend", "asrRouter");
    if (options.detectLanguage && options.whisperLanguage) throw bothGiven("detectLanguage", "whisperLanguage");
    this.#options = options;
    this.#own = options.asrBackend ?? options.asrRouter;
  }

  async transcribe(samples: readonly Sample[], targetLang: string, cachePath?: string): Promise<Transcripts> {
    const language = (this.#own === undefined && this.#options.whisperLanguage) || targetLang;
    const origin = this.#originFor(language);
    const file = cachePath === undefined || origin === undefined ? undefined : new TranscriptFile(cachePath, origin);
    const known = await file?.read(samples);
    const { heard, signature, warnings } = await this.#recognise(
      samples.map((sample) => ({ ...sample, targetLang: language, asrText: known?.get(sample.id) })),
    );
    const textOf = (id: string) => heard.get(id)!.asrText ?? "";
    await file?.write(textOf);

    const uncached = {
      code: "no-identity",
      message: "asrCachePath was not used: the recogniser states no cacheIdentity.",
    };
    return {
      texts: samples.map(({ id }) => textOf(id)),
      warnings: [...warnings, ...(file?.warnings ?? (cachePath === undefined ? [] : [uncached]))],
      preparation: handingOver(
        signature ?? `asr|backend:${origin?.asr_backend ?? "custom"}`,
        ({ id }) => skipIfLacking(heard.get(id)!, ["asrText"]) ?? { stats: { asrText: textOf(id) } },
      ),
    };
  }

  /** As `transcribe`, but a language that the recogniser lacks leaves every transcript unavailable. */
  async transcribeIfAble(samples: readonly Sample[], targetLang: string, cachePath?: string): Promise<Transcripts> {
    try {
      return await this.transcribe(samples, targetLang, cachePath);
    } catch (error) {
      if (!isOpenSTBenchError(error) || error.fault.skipped !== UNSUPPORTED) throw error;
      const skip = { skipped: UNSUPPORTED, reason: error.fault.problem };
      const message = `${skip.reason} There are no transcripts: give an asrBackend that has it, or asrText.`;
      return {
        texts: samples.map(() => ""),
        warnings: [{ code: UNSUPPORTED, message }],
        preparation: handingOver("asr|backend:none", () => skip),
      };
    }
  }

  async cleanup(): Promise<void> {
    await this.#own?.cleanup?.();
  }

  async #recognise(samples: readonly Sample[]) {
    const { cache, signal, onProgress } = this.#options;
    const running = { cache, signal, onProgress, resolveModule: resolveWithBuiltIns };
    const { failure, ...prepared } = await prepareSamples(this.#recipe(), { name: "system", samples }, running);
    if (failure !== undefined) {
      throw new ModelError({
        problem: `the speech could not be transcribed: ${failure}`,
        remedy: "Or pass your own transcripts as asrText.",
      });
    }
    return { ...prepared, heard: new Map(prepared.samples.map((sample) => [sample.id, sample])) };
  }

  #recipe(): Recipe<Preparation> {
    const { whisperModel, detectLanguage, device, threads } = this.#options;
    const backend = this.#own;
    if (backend === undefined)
      return describeTranscription({ models: { asr: whisperModel }, detectLanguage, device, threads });
    // The caller's recogniser stays loaded from call to call, until `cleanup`.
    return ({ targetLang }) => ({ ...transcription({ backend, targetLang, detectLanguage }), close: undefined });
  }

  /** `undefined` for a recogniser of the caller's that states no identity. */
  #originFor(language: string) {
    const { whisperModel = "medium", detectLanguage, asrBackend, asrRouter } = this.#options;
    const backend = asrBackend ?? asrRouter?.resolve(language);
    const identity = this.#own === undefined ? `whisper:${whisperModel}` : backend?.cacheIdentity;
    if (identity === undefined) return undefined;
    const fixed =
      backend && "language" in backend && typeof backend.language === "string" ? backend.language : undefined;
    return {
      whisper_model: whisperModel,
      whisper_language: languagePolicy(fixed ?? (detectLanguage ? "" : language)).whisperLanguage ?? "",
      asr_backend: identity,
      asr_model: identity.replace(/^whisper:/, ""),
    };
  }
}
