import { encodeWav } from "@openstbench/audio";
import { MODEL_SAMPLE_RATE } from "@openstbench/audio/internal";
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
import {
  ASRBackend,
  heard,
  languageToTell,
  type RecognitionRequest,
  SILENT_CLIP,
  transcriptsOf,
  whisperCodeOf,
} from "../backend.ts";
import { hear } from "../hearing.ts";
import { KEY_VARIABLE, keyFor, parseEndpoint } from "./address.ts";
import { type Answer, mayPass, postClip } from "./post.ts";

/** Where the transcription server is, how to authenticate, and how long to keep trying. */
export type EndpointBackendOptions = {
  /** The API's base and, after `#`, the model: `http://localhost:8000/v1#large-v3`. The default model is `whisper-1`. */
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
const CLIP_REFUSALS = [400, 413, 415, 422];

const languageOf = (request: RecognitionRequest) => whisperCodeOf(languageToTell(request));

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
  readonly #model: string;
  readonly #options: EndpointBackendOptions;
  /** Once the server has transcribed a clip, a failure is put down to the clip and not to the server. */
  #hasWorked = false;
  #unansweredInARow = 0;

  constructor(options: EndpointBackendOptions) {
    super();
    checkOptionNames("EndpointASRBackend", options, ["url", "keyVariable", "retries", "timeoutMs"]);
    const { url, model } = parseEndpoint(options.url);
    this.#url = url;
    this.#model = model;
    this.#options = options;
    this.cacheIdentity = `${url}#${model}`;
  }

  override get batchSize(): number {
    return 4 * REQUESTS_AT_ONCE;
  }

  override async check(): Promise<void> {
    keyFor(this.#url, this.#options.keyVariable);
  }

  override async signature(request: RecognitionRequest): Promise<string> {
    const lang = languageOf(request) ?? "detect";
    const fields = { url: this.#url.href, model: this.#model, lang, words: request.wordTimes || undefined };
    return formatSignature("endpoint", fields, 1);
  }

  async transcribe(audio: readonly AudioLike[], language?: string, context?: WorkContext): Promise<string[]> {
    return transcriptsOf(await this.recognise(audio, { language }, context));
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

    const refusal = outcomes.filter(isSkip).find(({ skipped }) => skipped === "asr-failed");
    if (refusal === undefined || this.#hasWorked) return outcomes;
    throw new ModelError({
      problem: `No clip was transcribed. ${refusal.reason}`,
      remedy: 'The model\'s name follows "#" in the URL.',
    });
  }

  async #recogniseOne(clip: AudioLike, request: RecognitionRequest, signal: AbortSignal): Promise<Outcome<Prepared>> {
    const speech = await hear(clip);
    if (speech === undefined) return heard({ asrText: "", ...(request.wordTimes && { wordTimes: [] }) }, [SILENT_CLIP]);

    const { keyVariable, retries = 4, timeoutMs = 300_000 } = this.#options;
    const key = keyFor(this.#url, keyVariable);
    const fields = {
      model: this.#model,
      language: languageOf(request),
      temperature: "0",
      response_format: request.wordTimes ? "verbose_json" : "json",
      "timestamp_granularities[]": request.wordTimes ? "word" : undefined,
    };
    const wav = encodeWav({ samples: speech.samples, sampleRate: MODEL_SAMPLE_RATE });
    const answer = await postClip({ url: this.#url, key, fields, wav, retries, timeoutMs, signal });
    this.#unansweredInARow = mayPass(answer) ? this.#unansweredInARow + 1 : 0;
    const prepared = answer.status === 200 ? preparedFrom(answer.body, request.wordTimes) : undefined;
    if (prepared === undefined) throw this.#errorFor(answer, key, request);
    this.#hasWorked = true;
    return heard(prepared, speech.warnings);
  }

  #errorFor(answer: Answer, key: string | undefined, { wordTimes }: RecognitionRequest): Error {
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
    if (status === 200) problem += `, which is no transcript${wordTimes ? " with word times" : ""}`;

    const isDown = this.#unansweredInARow >= MOST_UNANSWERED || (status === undefined && !this.#hasWorked);
    const mayBeTheClip = mayPass(answer) ? !isDown : CLIP_REFUSALS.includes(status!);
    if (mayBeTheClip) return new InputError({ skipped: "asr-failed", problem, remedy: "See the server's log." });
    const remedy =
      'Check that the server runs, and that the URL is its OpenAI-compatible base, with the model after "#".';
    return new ModelError({ problem, remedy });
  }
}
