// One session of a vendor's JavaScript client with a mock. It runs in the folder that has the clients installed.
import { once } from "node:events";
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const { service, url, key, model, chunk, chunks, certificate } = JSON.parse(process.argv[2]);
const baseUrl = url.replace(/^ws/, "http");
const got = { text: "", speechBytes: 0 };
const hear = (base64) => {
  got.speechBytes += Buffer.byteLength(base64, "base64");
};

async function openai() {
  const { OpenAI } = require("openai");
  const { OpenAIRealtimeTranslationWS } = require("openai/realtime/translations/ws");
  const client = new OpenAI({ apiKey: key, baseURL: baseUrl });
  const session = await OpenAIRealtimeTranslationWS.create(client, { model, options: { ca: certificate } });
  // A typed listener is not called for an event that lacks a required field, so the two counts would differ.
  let untyped = 0;
  session.on("event", () => untyped++);
  const types = [
    "created",
    "updated",
    "closed",
    "input_transcript.delta",
    "output_transcript.delta",
    "output_audio.delta",
  ];
  for (const type of types) session.on(`session.${type}`, () => untyped--);
  session.on("error", ({ error }) => {
    untyped--;
    got.error = error?.code;
  });
  session.on("session.output_audio.delta", ({ delta }) => hear(delta));
  session.on("session.output_transcript.delta", ({ delta }) => {
    got.text += delta;
  });
  await once(session.socket.platformSocket, "open");
  session.send({ type: "session.update", session: { audio: { output: { language: "de" } } } });
  await session.emitted("session.updated");
  for (let i = 0; i < chunks; i++) session.send({ type: "session.input_audio_buffer.append", audio: chunk });
  await session.finish({ timeoutMs: 30_000 });
  if (untyped !== 0) throw new Error(`${untyped} events did not reach their typed listeners`);
}

async function gemini() {
  const { GoogleGenAI } = require("@google/genai");
  const client = new GoogleGenAI({ apiKey: key, vertexai: false, httpOptions: { baseUrl } });
  const closed = new AbortController();
  const session = await client.live.connect({
    model,
    config: {
      responseModalities: ["AUDIO"],
      translationConfig: { targetLanguageCode: "de" },
      outputAudioTranscription: {},
    },
    callbacks: {
      onmessage(message) {
        got.text += message.serverContent?.outputTranscription?.text ?? "";
        hear(message.data ?? "");
      },
      onclose: () => closed.abort(),
    },
  });
  for (let i = 0; i < chunks; i++)
    session.sendRealtimeInput({ audio: { data: chunk, mimeType: "audio/pcm;rate=16000" } });
  session.sendRealtimeInput({ audioStreamEnd: true });
  await once(closed.signal, "abort");
}

await { openai, gemini }[service]();
process.stdout.write(JSON.stringify(got));
