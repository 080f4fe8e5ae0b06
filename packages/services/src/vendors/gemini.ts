// Gemini Live's translation. Its messages are named by their top-level key, and a failure is a closed connection.
import type { Message } from "../message.ts";
import type { Meaning, Vendor } from "../vendor.ts";

function speechIn(part: Message): Meaning[] {
  const type = part.text("inlineData.mimeType", "audio/pcm");
  if (!type.startsWith("audio/pcm")) return [{ kind: "failed", said: `${type} in place of audio/pcm` }];
  const sampleRate = Number(/rate=(\d+)/.exec(type)?.[1] ?? 24_000);
  return [{ kind: "speech", base64: part.text("inlineData.data", ""), sampleRate }];
}

function read(message: Message): Meaning[] {
  if (message.has("setupComplete")) return [{ kind: "ready" }];
  if (message.has("goAway")) return [{ kind: "leaving" }];
  return [
    ...message.list("serverContent.modelTurn.parts").flatMap(speechIn),
    { kind: "delta", text: message.text("serverContent.outputTranscription.text", "") },
  ];
}

export const vendor: Vendor = {
  baseUrl: () => process.env.GOOGLE_GEMINI_BASE_URL?.trim() || "wss://generativelanguage.googleapis.com",
  path: "/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent",
  // As Google's Python client sends it. The other way, `?key=`, would put it into the logs of any proxy.
  headers: (key) => ({ "x-goog-api-key": key }),
  openEnded: true,
  // Google gives "about 10 minutes".
  cutsAfterMs: 9 * 60_000,
  begin: ({ model, target }) => ({
    opening: {
      setup: {
        model: model.startsWith("models/") ? model : `models/${model}`,
        generationConfig: { responseModalities: ["AUDIO"], translationConfig: { targetLanguageCode: target.tag } },
        outputAudioTranscription: {},
      },
    },
    audio: (data) => ({ realtimeInput: { audio: { data, mimeType: "audio/pcm;rate=16000" } } }),
    closing: { realtimeInput: { audioStreamEnd: true } },
    read,
  }),
};
