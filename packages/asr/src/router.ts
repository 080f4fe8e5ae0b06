import { types } from "node:util";
import { takeClipOrSkip } from "@openstbench/audio/internal";
import { type AudioLike, OptionError, type WorkContext } from "@openstbench/core";
import { takingTurns } from "@openstbench/core/internal";
import { type ASRBackend, type ASRBackendLike, asBackend, unsupportedLanguage, whisperCodeOf } from "./backend.ts";

const DEFAULT_ROUTE = "default";

/** Chooses a recogniser by language. Any code or name of a language finds its route; `yue` is not `zh`. */
export class ASRRouter<Backend extends ASRBackendLike = ASRBackendLike> {
  readonly #routes = new Map<string, Backend>();
  /** Makes `cleanup` wait for a call that still reads its Blobs, which would otherwise load a model again. */
  readonly #inTurn = takingTurns();

  /** `routes` maps language codes to backends. The key `default` takes every other language. */
  constructor(routes: Readonly<Record<string, Backend>> | ReadonlyMap<string, Backend>) {
    const entries: [string, Backend][] = types.isMap(routes)
      ? [...(routes as ReadonlyMap<string, Backend>)]
      : Object.entries(routes);
    for (const [key, backend] of entries) {
      const code = whisperCodeOf(key);
      if (code === undefined) {
        throw new OptionError({ problem: "A route has no language.", remedy: 'Name it by a code, or "default".' });
      }
      asBackend(backend, `The route "${key}"`);
      if (this.#routes.has(code) && this.#routes.get(code) !== backend) {
        throw new OptionError({
          problem: `Two routes, one of them "${key}", are for the language "${code}".`,
          remedy: "Keep one: region and script do not choose a route.",
        });
      }
      this.#routes.set(code, backend);
    }
  }

  resolve(language?: string): Backend | undefined {
    return this.#routes.get(whisperCodeOf(language) ?? DEFAULT_ROUTE) ?? this.#routes.get(DEFAULT_ROUTE);
  }

  /** Throws if the language has no route. What is no clip gets an empty transcript, and reaches no backend. */
  async transcribe(audio: readonly AudioLike[], language?: string, context?: WorkContext): Promise<readonly string[]> {
    const backend = routeOf(this, language);
    const taken = await this.#inTurn(() => Promise.all(audio.map(takeClipOrSkip)));
    const clips = taken.flatMap((it) => ("clip" in it ? [it.clip] : []));
    const texts = await backend.transcribe(clips, language, context);
    let next = 0;
    return clips.length === audio.length ? texts : taken.map((it) => ("clip" in it ? texts[next++]! : ""));
  }

  /** Reaches each backend once, however many routes it serves. */
  async cleanup(): Promise<void> {
    await this.#inTurn(async () => {});
    await Promise.all([...new Set(this.#routes.values())].map(async (backend) => backend.cleanup?.()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.cleanup();
  }
}

/** The backend of a language, or the error that says what to do without one. */
export function routeOf(router: Pick<ASRRouter, "resolve">, language: string | undefined): ASRBackend {
  const backend = router.resolve(language);
  if (backend !== undefined) return asBackend(backend, "The route");
  const code = whisperCodeOf(language);
  const wanted = code === undefined ? "an unnamed language" : `the language "${language}"`;
  throw unsupportedLanguage(`There is no route for ${wanted}, and no default route.`, code ?? "LANG");
}
