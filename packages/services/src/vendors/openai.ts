// OpenAI's realtime translation. It detects the source language, and always speaks.
import type { Message } from "../message.ts";
import type { Meaning, Vendor } from "../vendor.ts";

function read(event: Message): Meaning[] {
  switch (event.text("type")) {
    case "session.updated":
      return [{ kind: "ready" }];
    case "session.output_transcript.delta":
      return [{ kind: "delta", text: event.text("delta") }];
    case "session.output_audio.delta":
      if (event.number("channels", 1) !== 1 || event.text("format", "pcm16") !== "pcm16") {
        return [{ kind: "failed", said: "speech that is not mono 16-bit PCM" }];
      }
      return [{ kind: "speech", base64: event.text("delta"), sampleRate: event.number("sample_rate", 24_000) }];
    case "session.closed":
      return [{ kind: "done" }];
    case "error":
      // Most errors leave the session open, but it may have lost audio, and the sample would pass for whole.
      return [{ kind: "failed", said: event.quote("error.type", "error.code", "error.message") }];
    default:
      return [];
  }
}

export const vendor: Vendor = {
  baseUrl: () => process.env.OPENAI_BASE_URL?.trim() || "wss://api.openai.com/v1",
  path: "/realtime/translations",
  query: (model) => ({ model }),
  headers: (key) => ({ Authorization: `Bearer ${key}` }),
  begin: ({ target }) => ({
    opening: { type: "session.update", session: { audio: { output: { language: target.code } } } },
    audio: (audio) => ({ type: "session.input_audio_buffer.append", audio }),
    closing: { type: "session.close" },
    read,
  }),
};
