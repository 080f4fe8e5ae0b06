// Qwen LiveTranslate. Version 3.8 names its settings differently from 3 and 3.5, and sends its text as deltas.
import { randomUUID } from "node:crypto";
import { OptionError } from "@openstbench/core";
import { GrowingText } from "@openstbench/streaming/internal";
import type { Message } from "../message.ts";
import type { Dialogue, Meaning, Order, Vendor } from "../vendor.ts";

/** Each region's host for those who name no workspace. */
const SHARED_HOSTS = new Map([
  ["cn-beijing", "dashscope"],
  ["cn-hongkong", "cn-hongkong.dashscope"],
  ...["ap-northeast-1", "ap-southeast-1", "eu-central-1", "us-east-1"].map((name) => [name, "dashscope-intl"] as const),
]);

function workspace(): string | undefined {
  const id = process.env.DASHSCOPE_WORKSPACE?.trim() || undefined;
  if (id === undefined || /^[\w-]+$/.test(id)) return id;
  throw new OptionError({ problem: "DASHSCOPE_WORKSPACE holds no workspace's id", remedy: "Give the id alone." });
}

function baseUrl(): string {
  const region = process.env.DASHSCOPE_REGION?.trim() || "cn-beijing";
  if (!SHARED_HOSTS.has(region)) {
    const remedy = `Choose from ${[...SHARED_HOSTS.keys()].join(", ")}.`;
    throw new OptionError({ problem: "DASHSCOPE_REGION names no known region", remedy });
  }
  return `wss://${workspace() ? `${workspace()}.${region}.maas` : SHARED_HOSTS.get(region)}.aliyuncs.com`;
}

function sessionFor({ model, voice, source, target, wantsSpeech }: Order): object {
  const modalities = wantsSpeech ? ["text", "audio"] : ["text"];
  const translation = { language: target.code };
  if (model.startsWith("qwen3.8-")) {
    const input_audio_transcription = source && { language: source.code };
    const audio = voice && { output: { voice } };
    return { output_modalities: modalities, translation, input_audio_transcription, audio };
  }
  const input_audio_transcription = source && { model: "qwen3-asr-flash-realtime", language: source.code };
  return { modalities, translation, input_audio_transcription, voice };
}

/** A session has a response for each stretch of speech, and the translation is their texts in order. */
function reader(): Dialogue["read"] {
  const texts = new Map<string, string>();
  let finishedResponses = 0;

  function rewrite(event: Message, change: (sofar: string) => string): Meaning[] {
    const id = event.text("response_id", `${finishedResponses}`);
    texts.set(id, change(texts.get(id) ?? ""));
    const whole = new GrowingText("char");
    for (const text of texts.values()) whole.addWords(text);
    return [{ kind: "whole", text: whole.toString() }];
  }

  return (event) => {
    switch (event.text("type")) {
      case "session.updated":
        return [{ kind: "ready" }];
      case "response.audio.delta":
        return [{ kind: "speech", base64: event.text("delta"), sampleRate: 24_000 }];
      case "response.text.text":
      case "response.audio_transcript.text":
        // `stash` is a tentative tail. A reader sees it, so it counts as shown, and as erased if it changes.
        return rewrite(event, () => event.text("text", "") + event.text("stash", ""));
      case "response.text.delta":
      case "response.audio_transcript.delta":
        return rewrite(event, (sofar) => sofar + event.text("delta"));
      case "response.text.done":
      case "response.audio_transcript.done":
        return rewrite(event, (sofar) => event.text("text", event.text("transcript", sofar)));
      case "response.done":
        finishedResponses++;
        if (event.text("response.status", "completed") === "completed") return [];
        return [{ kind: "failed", said: `a response is ${event.quote("response.status", "response.status_details")}` }];
      case "session.finished":
        return [{ kind: "done" }];
      case "error":
        return [{ kind: "failed", said: event.quote("error.type", "error.code", "error.message") }];
      default:
        return [];
    }
  };
}

const eventOf = (type: string, fields?: object) => ({ event_id: `event_${randomUUID()}`, type, ...fields });

export const vendor: Vendor = {
  baseUrl,
  path: "/api-ws/v1/realtime",
  query: (model) => ({ model }),
  headers: (key) => ({ Authorization: `Bearer ${key}`, ...(workspace() && { "X-DashScope-WorkSpace": workspace() }) }),
  begin: (order) => ({
    opening: eventOf("session.update", { session: sessionFor(order) }),
    audio: (audio) => eventOf("input_audio_buffer.append", { audio }),
    closing: eventOf("session.finish"),
    read: reader(),
  }),
};
