import {
  type AudioLike,
  formatSignature,
  isOpenSTBenchError,
  type Outcome,
  type Prepared,
  type Warning,
  type WorkContext,
} from "@openstbench/core";
import { checkOptionNames, disposable, takingTurns, trimWhitespace } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { leasedModel, locateModel } from "@openstbench/runtime/internal";
import {
  ASRBackend,
  heard,
  languageToTell,
  type RecognitionRequest,
  SILENT_CLIP,
  transcriptsOf,
  whisperCodeOf,
} from "../backend.ts";
import { CLIPS_AT_ONCE } from "./constants.ts";
import { DEFAULT_WHISPER, type LoadedWhisper, WHISPER, type WhisperFiles } from "./definition.ts";
import { checkedLanguage } from "./language.ts";
import { publishedModel, WHISPER_SIZES } from "./published.ts";
import { tokenIdsOf, VOCABULARY_SIZES } from "./tokens.ts";
import type { Transcript, Whisper } from "./types.ts";

/** Which Whisper to run, and where. `model` is a size, a Hugging Face id or a path, and by default `medium`. */
export type WhisperBackendOptions = ModelSettings & {
  /** Overrides the language of every call. */
  readonly language?: string;
};

const REVISION = 1;

const SAMPLED: Warning = {
  code: "asr-fallback",
  message: "Whisper's likeliest transcript was repetitive or improbable, so another was sampled, with a fixed seed.",
};

function outcomeOf(transcript: Transcript, { language, wordTimes }: RecognitionRequest): Outcome<Prepared> {
  const { text, segments, silent } = transcript;
  const warnings = [...transcript.warnings];
  if (silent) warnings.push(SILENT_CLIP);
  if (segments.some(({ temperature }) => temperature > 0)) warnings.push(SAMPLED);
  const expected = whisperCodeOf(language);
  if (!silent && expected !== undefined && transcript.language !== expected) {
    warnings.push({ code: "other-language", message: `Whisper heard "${transcript.language}", not "${expected}".` });
  }
  if (!wordTimes) return heard({ asrText: text }, warnings);
  const words = segments.flatMap((segment) => segment.words ?? []);
  const timed = words.map(({ word, startMs, endMs }) => ({ word: trimWhitespace(word), startMs, endMs }));
  return heard({ asrText: text, wordTimes: timed.filter(({ word }) => word !== "") }, warnings);
}

/** Whisper as a backend. The model is loaded on first use. */
export class WhisperASRBackend extends ASRBackend {
  override readonly backendId = "whisper";
  override readonly cacheIdentity: string;
  /** Overrides the language of every call. */
  readonly language: string | undefined;
  readonly #settings: ModelSettings;
  readonly #whisper: ReturnType<typeof leasedModel<WhisperFiles, LoadedWhisper>>;
  /** Makes `cleanup` wait for earlier calls, which would otherwise lose the model or load it again. */
  readonly #inTurn = takingTurns();
  #loaded: Whisper | undefined;

  constructor(options: WhisperBackendOptions = {}) {
    super();
    checkOptionNames("WhisperASRBackend", options, ["model", "device", "threads", "precision", "language"]);
    const { model, device, threads, precision, language } = options;
    this.#settings = { model, device, threads, precision };
    this.#whisper = leasedModel(WHISPER, this.#settings);
    this.language = language || undefined;
    this.cacheIdentity = `whisper:${model ?? DEFAULT_WHISPER}${precision === "int8" ? ":int8" : ""}`;
  }

  override get batchSize(): number {
    return CLIPS_AT_ONCE;
  }

  /** Other backends may share the model, so closing it gives up only this one's hold. */
  loadModel(context: WorkContext = {}): Promise<Whisper> {
    return this.#whisper.use(context, async ({ whisper }) => {
      this.#loaded ??= disposable({ ...whisper, close: () => this.cleanup() });
      return this.#loaded;
    });
  }

  /** Whisper's codes. Downloads nothing for OpenAI's own models, and never loads one. */
  async supportedLanguages(): Promise<readonly string[]> {
    const size = (await this.#knownVocabulary()) ?? (await this.#whisper.locate()).files.weights.vocabularySize;
    return tokenIdsOf(size).languages;
  }

  async supportsLanguage(language: string): Promise<boolean> {
    return (await this.supportedLanguages()).includes(whisperCodeOf(language) ?? "");
  }

  override async check(request: RecognitionRequest): Promise<void> {
    this.#languageFor(request, (await this.#knownVocabulary()) ?? VOCABULARY_SIZES.withCantonese);
  }

  override async signature(request: RecognitionRequest, context: WorkContext = {}): Promise<string> {
    await this.check(request);
    const { files, identify } = await this.#whisper.locate(context);
    const lang = this.#languageFor(request, files.weights.vocabularySize) ?? "detect";
    const fields = { ...(await identify(context)), lang, words: request.wordTimes || undefined };
    return formatSignature("whisper", fields, REVISION);
  }

  async transcribe(audio: readonly AudioLike[], language?: string, context?: WorkContext): Promise<string[]> {
    return transcriptsOf(await this.recognise(audio, { language }, context));
  }

  override async recognise(audio: readonly AudioLike[], asked: RecognitionRequest, context: WorkContext = {}) {
    if (audio.length === 0) return [];
    const request = this.#overridden(asked);
    // Any other member of a caller's context would be refused as an unknown option.
    const { signal, onProgress } = context;
    const options = { signal, onProgress, language: languageToTell(request), wordTimestamps: request.wordTimes };
    const results = await this.#inTurn(async () => {
      if (this.#loaded === undefined) await this.check(asked);
      return (await this.loadModel(context)).transcribeAll(audio, options);
    }, signal);
    return results.map((result): Outcome<Prepared> => ("skipped" in result ? result : outcomeOf(result, request)));
  }

  override async cleanup(): Promise<void> {
    await this.#inTurn(this.#whisper.close);
    this.#loaded = undefined;
  }

  #overridden(request: RecognitionRequest): RecognitionRequest {
    return this.language === undefined ? request : { ...request, language: this.language, detectLanguage: false };
  }

  #languageFor(asked: RecognitionRequest, vocabularySize: number): string | undefined {
    const { languages, multilingual } = tokenIdsOf(vocabularySize);
    const request = this.#overridden(asked);
    // An English-only model detects nothing.
    return checkedLanguage(multilingual ? languageToTell(request) : (request.language ?? "en"), languages);
  }

  /** From the files if they are on disk, else from the model's name. Bad settings and mistyped paths throw. */
  async #knownVocabulary(): Promise<number | undefined> {
    try {
      return (await locateModel(WHISPER, { ...this.#settings, offline: true })).files.weights.vocabularySize;
    } catch (error) {
      if (!isOpenSTBenchError(error) || error.code !== "OPENSTBENCH_MODEL") throw error;
      const { model = DEFAULT_WHISPER } = this.#settings;
      return publishedModel(WHISPER_SIZES[model] ?? model)?.vocabularySize;
    }
  }
}
