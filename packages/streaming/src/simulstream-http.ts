import { randomUUID } from "node:crypto";
import { type AgentOutput, toBase64 } from "./agent.ts";
import { callJson, greetingSignal, unexpectedReply } from "./http.ts";
import { type Driver, record } from "./record.ts";
import type { Connection } from "./system.ts";

const SAMPLE_RATE = 16000;
/** Enough earlier tokens for the service to tell whether new ones begin a word. */
const CONTEXT_TOKENS = 4;
const CLEAR_MS = 1000;

const isTokens = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((token) => typeof token === "string");

/** One processor of the service's pool, held from the first call until `clear`. */
class Session {
  readonly #id = randomUUID();
  readonly #url: URL;
  readonly #signal: AbortSignal;
  readonly #tokens: string[] = [];

  constructor(url: URL, signal: AbortSignal) {
    this.#url = url;
    this.#signal = signal;
  }

  call(method: string, path: string, fields: object = {}, signal = this.#signal) {
    return callJson(this.#url, { method, path, body: { session_id: this.#id, ...fields }, signal });
  }

  /** A step's own strings lack the space before its first word, so its tokens are spelled out in their context. */
  async step(path: string, fields?: object): Promise<AgentOutput> {
    const reply = await this.call("POST", path, fields);
    const { new_tokens: added, deleted_tokens: deleted } = reply;
    if (!isTokens(added) || !isTokens(deleted)) throw unexpectedReply(this.#url, reply);
    if (added.length + deleted.length === 0) return { append: "" };

    const removed = this.#tokens.splice(Math.max(0, this.#tokens.length - deleted.length));
    if (JSON.stringify(removed) !== JSON.stringify(deleted)) {
      throw unexpectedReply(this.#url, { deleted_tokens: deleted, "but its text ended in": removed });
    }
    const context = this.#tokens.slice(-CONTEXT_TOKENS);
    this.#tokens.push(...added);
    const kept = await this.#spell(context);
    const before = deleted.length === 0 ? kept : await this.#spell([...context, ...deleted]);
    const after = added.length === 0 ? kept : await this.#spell([...context, ...added]);
    let shared = 0;
    while (shared < kept.length && kept[shared] === before[shared] && kept[shared] === after[shared]) shared++;
    return { erase: before.slice(shared), append: after.slice(shared) };
  }

  /** Best effort: a session that cannot be cleared expires by itself. */
  async clear(): Promise<void> {
    await this.call("POST", "clear", {}, AbortSignal.timeout(CLEAR_MS)).catch(() => {});
  }

  async #spell(tokens: readonly string[]): Promise<string> {
    if (tokens.length === 0) return "";
    const reply = await this.call("GET", "tokens_to_string", { tokens });
    if (typeof reply.tokens_as_string !== "string") throw unexpectedReply(this.#url, reply);
    return reply.tokens_as_string;
  }
}

function sessionDriver(session: Session): Driver {
  return async function* ({ feed, context: { sourceLang, targetLang } }) {
    if (targetLang) await session.call("PUT", "target_language", { language: targetLang });
    if (sourceLang) await session.call("PUT", "source_language", { language: sourceLang });
    for await (const { samples } of feed) yield await session.step("process_chunk", { waveform: toBase64(samples) });
    yield await session.step("end_of_stream");
  };
}

/** simulstream's processor service, which states its chunk length and answers each chunk in turn. */
export async function connectToProcessor(url: URL, signal?: AbortSignal): Promise<Connection> {
  const probe = new Session(url, greetingSignal(signal));
  const reply = await probe.call("GET", "speech_chunk_size");
  await probe.clear();
  const seconds = reply.speech_chunk_size;
  if (typeof seconds !== "number" || !(seconds > 0)) throw unexpectedReply(url, reply);

  return {
    requires: { segmentMs: seconds * 1000, sampleRate: SAMPLE_RATE },
    async record(job, limit) {
      const session = new Session(url, limit.signal);
      try {
        return await record(sessionDriver(session), job, limit);
      } finally {
        await session.clear();
      }
    },
    close: async () => {},
  };
}
