import { encodeWav } from "@openstbench/audio";
import { isOpenAi, MODEL_SAMPLE_RATE, takesLanguageList } from "@openstbench/audio/internal";
import {
  type AudioLike,
  formatSignature,
  InputError,
  isSkip,
  ModelError,
  type Outcome,
  type Prepared,
  skipForError,
  type TimedWord,
  type WorkContext,
} from "@openstbench/core";
import { checkOptionNames, trimWhitespace } from "@openstbench/core/internal";
import { ASRBackend, heard, type RecognitionRequest, SILENT_CLIP, transcriptsOf } from "../backend.ts";
import { KEY_VARIABLE, keyFor, parseEndpoint } from "./address.ts";
import { hearFor, remedyForLength } from "./limit.ts";
import { type Answer, mayPass, postClip } from "./post.ts";
import { lacksWordTimes, noWordTimes, remedyForModel } from "./remedies.ts";
import { defaultModel, fieldsFor, languageOf } from "./request.ts";

/** Where the transcription server is, how to authenticate, and how long to keep trying. */
export type EndpointBackendOptions = {
  /**
   * The API's base and, after `#`, the model: `http://localhost:8000/v1#large-v3`. The default model is `whisper-1`,
   * but at OpenAI `gpt-transcribe` unless word times are asked for.
   */
  readonly url: string;
  /** The environment variable with the key. Default: `OPENSTBENCH_ASR_API_KEY`, then for OpenAI `OPENAI_API_KEY`. */
  readonly keyVariable?: string;
  /** After no answer, or a status of 408, 429 or 5xx. Default: 4. */
  readonly retries?: number;
  /** Default: five minutes. */
  readonly timeoutMs?: number;
};

const REQUESTS_AT_ONCE = 4;
/** After this many clips in a row have used up their retries, the server is taken to be down. */
const MOST_UNANSWERED = 8;
const LONGEST_QUOTE = 300;
/** The statuses with which a server turns down one clip, rather than every request. */
const CLIP_REFUSALS = [400, 415, 422];
const TOO_LARGE = 413;
/** No such route, or no such model. */
const NOT_THERE = [404, 410];

function timedWords(words: unknown): TimedWord[] | undefined {
  if (!Array.isArray(words)) return undefined;
  const isWord = (word: { word?: unknown; start?: unknown; end?: unknown } | null) =>
    typeof word?.word === "string" && Number.isFinite(word.start) && Number.isFinite(word.end);
  if (!words.every(isWord)) return undefined;
  return words.map(({ word, start, end }) => ({
    word: trimWhitespace(word),
    startMs: Math.round(start * 1000),
    endMs: Math.round(end * 1000),
  }));
}

function preparedFrom(body: string, wordTimes: boolean | undefined): Prepared | undefined {
  try {
    const { text, words, segments } = JSON.parse(body);
    if (typeof text !== "string") return undefined;
    const asrText = trimWhitespace(text);
    if (!wordTimes) return { asrText };
    // Some servers put the words inside the segments.
    const timed =
      asrText === "" ? [] : timedWords(words ?? segments.flatMap((part: { words?: unknown }) => part.words));
    return timed && { asrText, wordTimes: timed };
  } catch {
    return undefined;
  }
}

/** Any server with OpenAI's `POST /audio/transcriptions`. Clips are sent as 16 kHz WAV. */
export class EndpointASRBackend extends ASRBackend {
  override readonly backendId = "endpoint";
  override readonly cacheIdentity: string;
  readonly #url: URL;
  readonly #namedModel: string | undefined;
  readonly #options: EndpointBackendOptions;
  /** Once the server has transcribed a clip, a failure is put down to the clip and not to the server. */
  #hasWorked = false;
  #unansweredInARow = 0;
  /** What to throw if nothing works: the first refusal that may not have been about its clip. */
  #doubt: ModelError | undefined;

  constructor(options: EndpointBackendOptions) {
    super();
    checkOptionNames("EndpointASRBackend", options, ["url", "keyVariable", "retries", "timeoutMs"]);
    const { url, model } = parseEndpoint(options.url);
    this.#url = url;
    this.#namedModel = model;
    this.#options = options;
    const forText = this.#modelFor({});
    // The first revision told these models the language in a field that they pass over.
    this.cacheIdentity = `${url}#${forText}${takesLanguageList(forText) ? "|rev:2" : ""}`;
  }

  override get batchSize(): number {
    return 4 * REQUESTS_AT_ONCE;
  }

  override async check(request: RecognitionRequest = {}): Promise<void> {
    keyFor(this.#url, this.#options.keyVariable);
    const model = this.#modelFor(request);
    // Another server may run a Whisper under any name.
    if (request.wordTimes && isOpenAi(this.#url) && lacksWordTimes(model)) throw noWordTimes(model);
  }

  override async signature(request: RecognitionRequest): Promise<string> {
    const [model, language] = [this.#modelFor(request), languageOf(request)];
    const fields = { url: this.#url.href, model, lang: language ?? "detect", words: request.wordTimes || undefined };
    return formatSignature("endpoint", fields, language !== undefined && takesLanguageList(model) ? 2 : 1);
  }

  async transcribe(audio: readonly AudioLike[], language?: string, context?: WorkContext): Promise<string[]> {
    const outcomes = await this.recognise(audio, { language }, context);
    const failure = outcomes.filter(isSkip).find(({ skipped }) => skipped === "too-long" || skipped === "asr-failed");
    // Nothing but empty transcripts would hide the reason.
    if (failure === undefined || this.#hasWorked) return transcriptsOf(outcomes);
    throw new ModelError({
      problem: `No clip was transcribed. ${failure.reason}`,
      remedy: "recognise() gives the reason for each clip.",
    });
  }

  override async recognise(audio: readonly AudioLike[], request: RecognitionRequest, context: WorkContext = {}) {
    const outcomes = new Array<Outcome<Prepared>>(audio.length);
    const failure = new AbortController();
    const signal = AbortSignal.any([failure.signal, ...(context.signal ? [context.signal] : [])]);
    const queue = audio.entries();
    let done = 0;
    const work = async () => {
      for (const [index, clip] of queue) {
        signal.throwIfAborted();
        outcomes[index] = await this.#recogniseOne(clip, request, signal).catch(skipForError);
        context.onProgress?.({ task: "asr", done: ++done, total: audio.length, unit: "samples" });
      }
    };
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, () => work().catch((error) => failure.abort(error))));
    signal.throwIfAborted();

    const hasFailed = outcomes.filter(isSkip).some(({ skipped }) => skipped === "asr-failed");
    if (hasFailed && !this.#hasWorked && this.#doubt) throw this.#doubt;
    return outcomes;
  }

  #modelFor(request: RecognitionRequest): string {
    return this.#namedModel ?? defaultModel(this.#url, request);
  }

  async #recogniseOne(clip: AudioLike, request: RecognitionRequest, signal: AbortSignal): Promise<Outcome<Prepared>> {
    const speech = await hearFor(this.#url, clip);
    if (speech === undefined) return heard({ asrText: "", ...(request.wordTimes && { wordTimes: [] }) }, [SILENT_CLIP]);

    const { keyVariable, retries = 4, timeoutMs = 300_000 } = this.#options;
    const key = keyFor(this.#url, keyVariable);
    const fields = fieldsFor(this.#modelFor(request), request);
    const wav = encodeWav({ samples: speech.samples, sampleRate: MODEL_SAMPLE_RATE });
    const answer = await postClip({ url: this.#url, key, fields, wav, retries, timeoutMs, signal });
    this.#unansweredInARow = mayPass(answer) ? this.#unansweredInARow + 1 : 0;
    const prepared = answer.status === 200 ? preparedFrom(answer.body, request.wordTimes) : undefined;
    if (prepared === undefined) throw this.#errorFor(answer, key, request, wav.length);
    this.#hasWorked = true;
    return heard(prepared, speech.warnings);
  }

  #errorFor(answer: Answer, key: string | undefined, request: RecognitionRequest, bytes: number): Error {
    const { status, body } = answer;
    const server = this.#url.origin + this.#url.pathname;
    // This body is not shown, because it may quote part of the key.
    if (status === 401 || status === 403) {
      const remedy = `Put a valid key in the environment variable ${this.#options.keyVariable ?? KEY_VARIABLE}.`;
      return new ModelError({ problem: `${server} refused access (status ${status}).`, remedy });
    }
    const quote = (key ? body.replaceAll(key, "[key]") : body).replace(/[\p{Cc}\s]+/gu, " ").slice(0, LONGEST_QUOTE);
    let problem =
      status === undefined ? `${server} did not answer (${quote})` : `${server} answered ${status} (${quote})`;
    if (status === 200) problem += `, which is no transcript${request.wordTimes ? " with word times" : ""}`;
    if (status === TOO_LARGE) {
      problem += `: at ${(bytes / 1e6).toFixed(1)} MB, the clip is too large for it or for a proxy before it`;
      return new InputError({ skipped: "asr-failed", problem, remedy: remedyForLength() });
    }

    const isDown = this.#unansweredInARow >= MOST_UNANSWERED || (status === undefined && !this.#hasWorked);
    const mayBeTheClip = mayPass(answer) ? !isDown : CLIP_REFUSALS.includes(status!);
    const aboutModel = remedyForModel(this.#modelFor(request), request);
    if (mayBeTheClip) {
      this.#doubt ??= new ModelError({ problem: `No clip was transcribed. ${problem}`, remedy: aboutModel });
      return new InputError({ skipped: "asr-failed", problem, remedy: "See the server's log." });
    }
    const remedy = NOT_THERE.includes(status!)
      ? `${aboutModel} If the model is right, check that the URL is the server's OpenAI-compatible base.`
      : 'Check that the server runs, and that the URL is its OpenAI-compatible base, with the model after "#".';
    return new ModelError({ problem, remedy });
  }
}
