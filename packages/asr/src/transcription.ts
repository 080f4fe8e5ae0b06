import { takeSamples } from "@openstbench/audio/internal";
import { type AudioLike, measureTogether, OptionError, type Preparation } from "@openstbench/core";
import { checkOptionNames, disposable, takingTurns } from "@openstbench/core/internal";
import type { ModelSettings } from "@openstbench/runtime";
import { type ASRBackend, type ASRBackendLike, asBackend } from "./backend.ts";
import { isEndpointUrl } from "./endpoint/address.ts";
import { EndpointASRBackend } from "./endpoint/backend.ts";
import { ASRRouter, routeOf } from "./router.ts";
import { WhisperASRBackend } from "./whisper/backend.ts";

/** JSON-safe, unless it has a `backend`. */
export type TranscriptionOptions = Omit<ModelSettings, "model"> & {
  /** The language of the speech. Without it, each clip's is detected. */
  readonly targetLang?: string;
  /** A Whisper size (default `medium`), Hugging Face id or path; or an endpoint, as `https://host/v1#model-name`. */
  readonly model?: string;
  /** Other models for some languages: `{ ja: "large-v3" }`. */
  readonly routes?: Readonly<Record<string, string>>;
  /** Have each clip's language detected, rather than tell the recogniser `targetLang`. */
  readonly detectLanguage?: boolean;
  /** Provide `wordTimes` as well as `asrText`. */
  readonly wordTimes?: boolean;
  /** A recogniser or router of your own, in the place of `model` and `routes`. */
  readonly backend?: ASRBackendLike | ASRRouter;
};

function routerOf({ backend, model, routes = {}, device, threads, precision }: TranscriptionOptions) {
  if (backend === undefined) {
    const backendFor = (name: string | undefined) =>
      isEndpointUrl(name)
        ? new EndpointASRBackend({ url: name })
        : new WhisperASRBackend({ model: name, device, threads, precision });
    const entries = Object.entries({ default: model, ...routes });
    return new ASRRouter(new Map(entries.map(([language, name]) => [language, backendFor(name)])));
  }
  if (model !== undefined || Object.keys(routes).length > 0) {
    throw new OptionError({ problem: "Both a backend and a model were given.", remedy: "Give one of them." });
  }
  const isRouter = typeof (backend as Partial<ASRRouter> | null)?.resolve === "function";
  if (isRouter) return backend as ASRRouter;
  asBackend(backend as ASRBackendLike, "The backend");
  return new ASRRouter({ default: backend as ASRBackendLike });
}

/** The preparation that transcribes `targetAudio`, for the `asr-` metrics, WER, CER and the latency of speech. */
export function transcription(options: TranscriptionOptions = {}): Preparation<AudioLike> & AsyncDisposable {
  const modelOptions = ["model", "routes", "backend", "device", "threads", "precision"] as const;
  checkOptionNames("transcription", options, ["targetLang", "detectLanguage", "wordTimes", ...modelOptions]);
  const { targetLang: language, detectLanguage, wordTimes, device, threads } = options;
  const request = { language, detectLanguage, wordTimes };
  const router = routerOf(options);
  // A language with no route is reported by the first call, as any other unsupported language is.
  const chosen = router.resolve(language);
  const routed = chosen === undefined ? undefined : routeOf(router, language);
  const backend = (): ASRBackend => routed ?? routeOf(router, language);
  const needs = ["targetAudio"] as const;
  // Preparations with the same `model` share it: the user's own object, or else equal settings.
  const model = options.backend ? chosen : JSON.stringify([routed?.cacheIdentity, device, threads]);
  // Makes `close` wait for a `measure` that still reads its Blobs, which would otherwise load the model again.
  const inTurn = takingTurns();

  return disposable<Preparation<AudioLike>>({
    id: "asr",
    provides: wordTimes ? ["asrText", "wordTimes"] : ["asrText"],
    needs,
    reads: needs,
    costly: { batchSize: routed?.batchSize ?? 1, cacheable: routed?.cacheIdentity !== undefined, model },
    check: async () => backend().check(request),
    signature: async (context) => backend().signature(request, context),
    measure: async (samples, context) =>
      measureTogether(needs, await inTurn(() => takeSamples(samples)), async (spoken) => {
        const clips = [...new Set(spoken.map(({ targetAudio }) => targetAudio))];
        const outcomes = await backend().recognise(clips, request, context);
        const byClip = new Map(clips.map((clip, index) => [clip, outcomes[index]!]));
        return spoken.map(({ targetAudio }) => byClip.get(targetAudio)!);
      }),
    close: () => inTurn(async () => {}).then(() => routed?.cleanup()),
  });
}
