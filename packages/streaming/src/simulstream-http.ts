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
function sessionAt(url: URL, sessionSignal: AbortSignal) {
  const id = randomUUID();
  const call = (method: string, path: string, fields: object = {}, signal = sessionSignal) =>
    callJson(url, { method, path, body: { session_id: id, ...fields }, signal });
  // A failure is ignored, since a session that cannot be cleared expires by itself.
  const clear = () => call("POST", "clear", {}, AbortSignal.timeout(CLEAR_MS)).catch(() => {});
  return { call, clear };
}

function sessionDriver(url: URL, { call }: ReturnType<typeof sessionAt>): Driver {
  const shown: string[] = [];

  async function spell(tokens: readonly string[]): Promise<string> {
    if (tokens.length === 0) return "";
    const reply = await call("GET", "tokens_to_string", { tokens });
    if (typeof reply.tokens_as_string !== "string") throw unexpectedReply(url, reply);
    return reply.tokens_as_string;
  }

  /** A step's own strings lack the space before its first word, so its tokens are spelled out in their context. */
  async function step(path: string, fields?: object): Promise<AgentOutput> {
    const reply = await call("POST", path, fields);
    const { new_tokens: added, deleted_tokens: deleted } = reply;
    if (!isTokens(added) || !isTokens(deleted)) throw unexpectedReply(url, reply);
    if (added.length + deleted.length === 0) return { append: "" };

    const removed = shown.splice(Math.max(0, shown.length - deleted.length));
    if (JSON.stringify(removed) !== JSON.stringify(deleted)) {
      throw unexpectedReply(url, { deleted_tokens: deleted, "but its text ended in": removed });
    }
    const context = shown.slice(-CONTEXT_TOKENS);
    shown.push(...added);
    const kept = await spell(context);
    const before = deleted.length === 0 ? kept : await spell([...context, ...deleted]);
    const after = added.length === 0 ? kept : await spell([...context, ...added]);
    let shared = 0;
    while (shared < kept.length && kept[shared] === before[shared] && kept[shared] === after[shared]) shared++;
    return { erase: before.slice(shared), append: after.slice(shared) };
  }

  return async function* ({ feed, context: { sourceLang, targetLang } }) {
    if (targetLang) await call("PUT", "target_language", { language: targetLang });
    if (sourceLang) await call("PUT", "source_language", { language: sourceLang });
    for await (const { samples } of feed) yield await step("process_chunk", { waveform: toBase64(samples) });
    yield await step("end_of_stream");
  };
}

/** simulstream's processor service, which states its chunk length and answers each chunk in turn. */
export async function connectToProcessor(url: URL, signal?: AbortSignal): Promise<Connection> {
  const probe = sessionAt(url, greetingSignal(signal));
  const reply = await probe.call("GET", "speech_chunk_size");
  await probe.clear();
  const seconds = reply.speech_chunk_size;
  if (typeof seconds !== "number" || !(seconds > 0)) throw unexpectedReply(url, reply);

  return {
    requires: { segmentMs: seconds * 1000, sampleRate: SAMPLE_RATE },
    record(job, limit) {
      const session = sessionAt(url, limit.signal);
      return record(sessionDriver(url, session), job, limit).finally(session.clear);
    },
    close: async () => {},
  };
}
