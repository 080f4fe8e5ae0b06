import { on, once } from "node:events";
import { loadPart } from "@openstbench/core/internal";
import type WebSocket from "ws";
import { type AgentOutput, toPcm16 } from "./agent.ts";
import type { SourceFeed } from "./feed.ts";
import { hangUp } from "./hang-up.ts";
import { connectionLost, GREETING_MS, parseReply, unexpectedReply } from "./http.ts";
import type { Driver } from "./record.ts";
import { type Connection, drivenBy } from "./system.ts";

/** Half of what the server's library accepts. */
const FRAME_BYTES = 512 * 1024;

async function open(url: URL, signal: AbortSignal | undefined): Promise<WebSocket> {
  const { default: Socket } = await loadPart("the WebSocket client", () => import("ws"));
  const socket = new Socket(url, { handshakeTimeout: GREETING_MS, perMessageDeflate: false });
  // `replyReader` reports errors. This listener keeps one that comes after the last reply from ending the process.
  socket.on("error", () => {});
  try {
    await once(socket, "open", { signal });
    return socket;
  } catch (error) {
    socket.terminate();
    throw connectionLost(url, error);
  }
}

/** Gives the server's next edit, or `undefined` once it has said that it is done. */
function replyReader(url: URL, socket: WebSocket): () => Promise<AgentOutput | undefined> {
  const frames = on(socket, "message", { close: ["close"] });
  return async () => {
    const frame = await frames.next().catch((error) => Promise.reject(connectionLost(url, error)));
    if (frame.done) throw connectionLost(url, "the connection was closed");
    const reply = parseReply(url, String(frame.value[0]));
    if ("end_of_processing" in reply) return undefined;
    if (typeof reply.new !== "string" || typeof reply.deleted !== "string") throw unexpectedReply(url, reply);
    return { erase: reply.deleted, append: reply.new };
  };
}

function sendAudio(socket: WebSocket, samples: Float32Array): void {
  const bytes = toPcm16(samples);
  for (let start = 0; start < bytes.length; start += FRAME_BYTES)
    socket.send(bytes.subarray(start, start + FRAME_BYTES));
}

const END_OF_STREAM = JSON.stringify({ end_of_stream: true });

async function sendAll(socket: WebSocket, feed: SourceFeed): Promise<void> {
  for await (const { samples } of feed) sendAudio(socket, samples);
  socket.send(END_OF_STREAM);
}

function socketDriver(url: URL, inLockstep: boolean): Driver {
  return async function* ({ feed, context: { id, sampleRate, sourceLang, targetLang, signal } }) {
    const socket = await open(url, signal);
    signal.addEventListener("abort", () => hangUp(socket));
    const nextReply = replyReader(url, socket);
    const metadata = { sample_rate: sampleRate, source_lang: sourceLang, target_lang: targetLang };
    socket.send(JSON.stringify({ ...metadata, metrics_metadata: { wav_name: `${id}.wav` } }));

    if (inLockstep) {
      for await (const { samples } of feed) {
        sendAudio(socket, samples);
        // The server keeps a short last chunk until the end of the stream.
        if (samples.length === feed.chunkLength) yield (await nextReply()) ?? "";
      }
      socket.send(END_OF_STREAM);
    } else {
      // Feeding fails only when the sample is over, and that has been reported already.
      sendAll(socket, feed).catch(() => {});
    }
    for (let reply = await nextReply(); reply !== undefined; reply = await nextReply()) yield reply;
  };
}

/** simulstream's WebSocket server. It does not state its chunk length; given that, each reply has its exact delay. */
export async function connectToSocket(url: URL, chunkMs?: number, signal?: AbortSignal): Promise<Connection> {
  hangUp(await open(url, signal));
  const connection = drivenBy(socketDriver(url, chunkMs !== undefined));
  return chunkMs === undefined ? connection : { ...connection, requires: { segmentMs: chunkMs } };
}
