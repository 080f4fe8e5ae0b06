// The server's side of each vendor's protocol, for `mockService`. It shares no code with the adapters that it tests.
import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

export type Request = { readonly url: URL; readonly headers: IncomingHttpHeaders };

/** What a client's message asks for. `undefined` stands for one that the vendor would not take. */
type Asked = "set-up" | "end" | { readonly base64: string } | undefined;

/** One session. Each of the members that speak gives the messages to send. */
export type Conversation = {
  understand(message: unknown): Asked;
  greeting(): object[];
  ready(): object[];
  text(delta: string, tentative: string): object[];
  speech(base64: string): object[];
  endResponse(status: string): object[];
  /** Left out where a failure is a closed connection. */
  error?(code: string, message: string): object[];
  done(): object[];
};

export type Protocol = {
  readonly keyVariable: string;
  /** What the vendor's own base address has of the path. */
  readonly basePath: string;
  readonly path: RegExp;
  readonly sampleRate: number;
  keyOf(request: Request): string | undefined;
  begin(request: Request): Conversation;
};

const at = (value: unknown, path: string): unknown =>
  path.split(".").reduce((inner, name) => Reflect.get(Object(inner), name), value);
const hasText = (value: unknown, path: string) => typeof at(value, path) === "string";
const audioAt = (value: unknown, path: string) => (hasText(value, path) ? { base64: `${at(value, path)}` } : undefined);
const event = (type: string, fields?: object) => ({ event_id: `event_${randomUUID()}`, type, ...fields });
const bearerOf = ({ headers }: Request) => /^Bearer (.+)/.exec(headers.authorization ?? "")?.[1];
const error = (code: string, message: string) => [
  event("error", { error: { type: "invalid_request_error", code, message, param: null } }),
];

const openai: Protocol = {
  keyVariable: "OPENAI_API_KEY",
  basePath: "/v1",
  path: /^\/v1\/realtime\/translations\?(.*&)?model=./,
  sampleRate: 24_000,
  keyOf: bearerOf,
  begin({ url }) {
    const model = url.searchParams.get("model");
    const session = { id: "sess_1", type: "translation", model, expires_at: 2_000_000_000, audio: {} };
    return {
      understand(message) {
        const type = at(message, "type");
        if (type === "session.update") return hasText(message, "session.audio.output.language") ? "set-up" : undefined;
        if (type === "session.input_audio_buffer.append") return audioAt(message, "audio");
        return type === "session.close" ? "end" : undefined;
      },
      greeting: () => [event("session.created", { session })],
      ready: () => [event("session.updated", { session })],
      text: (delta) => [
        event("session.input_transcript.delta", { delta: "source ", elapsed_ms: 200 }),
        event("session.output_transcript.delta", { delta, elapsed_ms: null }),
      ],
      speech: (delta) => [
        event("session.output_audio.delta", { delta, sample_rate: 24_000, channels: 1, format: "pcm16" }),
      ],
      endResponse: () => [],
      error,
      done: () => [event("session.closed")],
    };
  },
};

const qwen: Protocol = {
  keyVariable: "DASHSCOPE_API_KEY",
  basePath: "",
  path: /^\/api-ws\/v1\/realtime\?(.*&)?model=./,
  sampleRate: 16_000,
  keyOf: bearerOf,
  begin({ url }) {
    const sendsDeltas = url.searchParams.get("model")!.startsWith("qwen3.8-");
    const session = { id: "sess_1" };
    let speaks = true;
    let responses = 0;
    /** The text of the response that is open. */
    let settled: string | undefined;

    const ids = () => ({ response_id: `resp_${responses}`, item_id: `item_${responses}` });
    const textEvent = (suffix: string, fields: object) =>
      event(`response.${speaks ? "audio_transcript" : "text"}.${suffix}`, { ...ids(), ...fields });

    function openResponse(): object[] {
      if (settled !== undefined) return [];
      settled = "";
      return [event("response.created", { response: { id: `resp_${++responses}`, status: "in_progress" } })];
    }

    function endResponse(status: string): object[] {
      if (settled === undefined) return [];
      const whole = textEvent("done", { [speaks ? "transcript" : "text"]: `${settled}  ` });
      settled = undefined;
      return [
        event("conversation.item.input_audio_transcription.completed", { transcript: "source" }),
        whole,
        event("response.done", { response: { id: ids().response_id, status, usage: {} } }),
      ];
    }

    function setUp(asked: unknown): Asked {
      const modalities = at(asked, sendsDeltas ? "output_modalities" : "modalities");
      const ofOtherDialect = at(asked, sendsDeltas ? "voice" : "audio.output.voice");
      if (!Array.isArray(modalities) || ofOtherDialect || !hasText(asked, "translation.language")) return undefined;
      speaks = modalities.includes("audio");
      return "set-up";
    }

    return {
      understand(message) {
        const type = hasText(message, "event_id") && at(message, "type");
        if (type === "session.update") return setUp(at(message, "session"));
        if (type === "input_audio_buffer.append") return audioAt(message, "audio");
        return type === "session.finish" ? "end" : undefined;
      },
      greeting: () => [event("session.created", { session })],
      ready: () => [event("session.updated", { session })],
      text(delta, stash) {
        const opened = openResponse();
        settled += delta;
        return [...opened, sendsDeltas ? textEvent("delta", { delta }) : textEvent("text", { text: settled, stash })];
      },
      speech: (delta) => (speaks ? [...openResponse(), event("response.audio.delta", { ...ids(), delta })] : []),
      endResponse,
      error,
      done: () => [...endResponse("completed"), event("session.finished")],
    };
  },
};

const gemini: Protocol = {
  keyVariable: "GOOGLE_API_KEY",
  basePath: "",
  // Google's JavaScript client starts it with two slashes.
  path: /^\/\/?ws\/google\.ai\.generativelanguage\.v1beta\.GenerativeService\.BidiGenerateContent(\?|$)/,
  sampleRate: 16_000,
  keyOf: ({ url, headers }) => headers["x-goog-api-key"]?.toString() ?? url.searchParams.get("key") ?? undefined,
  begin() {
    let transcribes = false;
    return {
      understand(message) {
        if (at(message, "realtimeInput.audioStreamEnd") === true) return "end";
        if (at(message, "realtimeInput.audio.mimeType") === "audio/pcm;rate=16000") {
          return audioAt(message, "realtimeInput.audio.data");
        }
        transcribes = at(message, "setup.outputAudioTranscription") !== undefined;
        const isWhole =
          `${at(message, "setup.model")}`.startsWith("models/") &&
          `${at(message, "setup.generationConfig.responseModalities")}` === "AUDIO" &&
          hasText(message, "setup.generationConfig.translationConfig.targetLanguageCode");
        return isWhole ? "set-up" : undefined;
      },
      greeting: () => [],
      ready: () => [{ setupComplete: {} }],
      text: (text) => (transcribes ? [{ serverContent: { outputTranscription: { text } } }] : []),
      speech: (data) => [
        { serverContent: { modelTurn: { parts: [{ inlineData: { mimeType: "audio/pcm;rate=24000", data } }] } } },
      ],
      endResponse: () => [],
      done: () => [],
    };
  },
};

export const PROTOCOLS = { openai, qwen, gemini };
