import { existsSync } from "node:fs";
import { takeClipOrSkip } from "@openstbench/audio/internal";
import {
  type AudioInput,
  type AudioLike,
  formatSignature,
  InputError,
  isSkip,
  OptionError,
  type Outcome,
  type Prepared,
  type Skip,
  SystemError,
  skipForError,
  type Warning,
  type WorkContext,
} from "@openstbench/core";
import { isFlag, optionWord, refusalIfUrl, trimWhitespace } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";

/** What is asked of a recogniser. */
export type RecognitionRequest = {
  /** As the user wrote it. Absent where the recogniser is to find it out. */
  readonly language?: string;
  /** Have the language detected although it is known. It still chooses the route. */
  readonly detectLanguage?: boolean;
  readonly wordTimes?: boolean;
};

/** The least that a recogniser of your own must have. */
export type ASRBackendLike = Pick<ASRBackend, "transcribe"> &
  Partial<Pick<ASRBackend, "backendId" | "cacheIdentity" | "cleanup">>;

/** The language that a recogniser is told, as the user wrote it. */
export const languageToTell = ({ language, detectLanguage }: RecognitionRequest): string | undefined =>
  detectLanguage ? undefined : language;

/** Whisper's code for any code or name of a language. */
export const whisperCodeOf = (language: string | undefined): string | undefined =>
  languagePolicy(language).whisperLanguage ?? undefined;

export const SILENT_CLIP: Warning = {
  code: "silent-audio",
  message: "The clip holds no speech, so its transcript is empty.",
};
const NOTHING_HEARD: Warning = { code: "empty-transcript", message: "The recogniser heard no speech in the clip." };

/** A transcript as an outcome. An empty one is flagged. */
export function heard(stats: Prepared, warnings: readonly Warning[] = []): Outcome<Prepared> {
  const all = stats.asrText === "" && !warnings.includes(SILENT_CLIP) ? [...warnings, NOTHING_HEARD] : warnings;
  return all.length === 0 ? { stats } : { stats, warnings: all };
}

/** `recognise`'s outcomes in `transcribe`'s form. */
export const transcriptsOf = (outcomes: readonly Outcome<Prepared>[]): string[] =>
  outcomes.map((outcome) => (isSkip(outcome) ? "" : (outcome.stats.asrText ?? "")));

/** The error for a language that no recogniser at hand has, with the two ways out. */
export function unsupportedLanguage(problem: string, language: string): OptionError {
  const inCode = `routes: { "${language}": "MODEL_OR_URL" }; in score(), models: { "asr:${language}": "MODEL_OR_URL" }`;
  const route = optionWord("models", [`asr:${language}`, "MODEL_OR_URL"], inCode);
  const transcripts = isFlag("asrText") ? optionWord("asrText", "FILE") : `each sample's ${optionWord("asrText")}`;
  return new OptionError({
    skipped: "unsupported-language",
    problem,
    remedy: `Route the language to a recogniser that has it (${route}), or bring your own transcripts (${transcripts}).`,
  });
}

function skipIfMissing(clip: AudioInput): Skip | undefined {
  if (typeof clip !== "string" || existsSync(clip)) return undefined;
  const refusal = refusalIfUrl(clip);
  if (refusal) return skipForError(new InputError(refusal));
  return { skipped: "missing-audio", reason: `${clip}: there is no such file` };
}

/** A speech recogniser. A subclass needs only `transcribe`. */
export abstract class ASRBackend {
  /** The name in messages. */
  readonly backendId: string = "custom";
  /** Names everything that moves the transcripts. They are cached only if this is stated. */
  readonly cacheIdentity: string | undefined = undefined;

  /** One transcript per clip, in order; empty for a clip that failed. `language` is as the user wrote it. */
  abstract transcribe(
    audio: readonly AudioInput[],
    language?: string,
    context?: WorkContext,
  ): readonly string[] | Promise<readonly string[]>;

  /** Releases whatever `transcribe` loaded. */
  cleanup(): void | Promise<void> {}

  async [Symbol.asyncDispose](): Promise<void> {
    await this.cleanup();
  }

  /** How many clips to hand over at once. Without a cache no part of a run is kept, so all go in one call. */
  get batchSize(): number {
    return this.cacheIdentity === undefined ? Number.MAX_SAFE_INTEGER : 64;
  }

  /** Throws if the request is known to be impossible. */
  async check({ wordTimes }: RecognitionRequest): Promise<void> {
    if (!wordTimes || this.recognise !== ASRBackend.prototype.recognise) return;
    throw new OptionError({
      problem: `The recogniser "${this.backendId}" gives no word times.`,
      remedy: "Use Whisper or an endpoint for this language, or override recognise() in the backend.",
    });
  }

  async signature(request: RecognitionRequest, _context?: WorkContext): Promise<string> {
    const fields = {
      backend: this.cacheIdentity ?? this.backendId,
      lang: languageToTell(request) || "detect",
      words: request.wordTimes || undefined,
    };
    return formatSignature("asr", fields, 1);
  }

  /** `transcribe` with the evidence: why a clip failed, warnings, and word times where they were asked for. */
  async recognise(
    audio: readonly AudioLike[],
    request: RecognitionRequest,
    context?: WorkContext,
  ): Promise<Outcome<Prepared>[]> {
    const taken = await Promise.all(audio.map(takeClipOrSkip));
    const skips = taken.map((it) => ("clip" in it ? skipIfMissing(it.clip) : it));
    const present = taken.flatMap((it, index) => ("clip" in it && skips[index] === undefined ? [it.clip] : []));
    const texts = present.length === 0 ? [] : await this.transcribe(present, languageToTell(request), context);
    if (!Array.isArray(texts) || texts.length !== present.length || texts.some((text) => typeof text !== "string")) {
      const count = Array.isArray(texts) ? texts.filter((text) => typeof text === "string").length : "no list of";
      throw new SystemError({
        problem: `The recogniser "${this.backendId}" returned ${count} transcripts for ${present.length} clips.`,
        remedy: "Make transcribe() return one string per clip, in order, and an empty one for a clip that failed.",
      });
    }
    let next = 0;
    return skips.map((skip) => skip ?? heard({ asrText: trimWhitespace(texts[next++]) }));
  }
}

class PlainBackend extends ASRBackend {
  override readonly backendId: string;
  override readonly cacheIdentity: string | undefined;
  readonly #plain: ASRBackendLike;

  constructor(plain: ASRBackendLike) {
    super();
    this.#plain = plain;
    this.backendId = plain.backendId ?? "custom";
    this.cacheIdentity = plain.cacheIdentity;
  }

  transcribe(audio: readonly AudioInput[], language?: string, context?: WorkContext) {
    return this.#plain.transcribe(audio, language, context);
  }

  override cleanup() {
    return this.#plain.cleanup?.();
  }
}

/** Gives a plain object the default methods of `ASRBackend`. `role` names it in the error. */
export function asBackend(backend: ASRBackendLike, role: string): ASRBackend {
  if (typeof backend?.transcribe !== "function") {
    throw new OptionError({
      problem: `${role} has no transcribe() method.`,
      remedy: "Give an ASRBackend, or an object with transcribe(audio, language).",
    });
  }
  // Not instanceof, which fails across two installed copies of this package.
  return "recognise" in backend ? (backend as ASRBackend) : new PlainBackend(backend);
}
