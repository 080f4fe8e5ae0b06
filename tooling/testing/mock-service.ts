// A vendor's live translation service on loopback, which plays a script.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { type WebSocket, WebSocketServer } from "ws";
import { PROTOCOLS, type Protocol, type Request } from "./service-protocols.ts";

const OUTPUT_SAMPLES_PER_MS = 24;
const SILENT_FRAME_MS = 100;

/** Something that the service does. The members take effect in this order, and a step follows the one before. */
export type Step = {
  /** Waits until so many milliseconds of source have come, or for the client's word that it has ended. */
  readonly after?: number | "end";
  readonly pauseMs?: number;
  /** More of the translation. */
  readonly text?: string;
  /** Qwen's `stash`, which goes with `text`. */
  readonly tentative?: string;
  /** So much of a tone. */
  readonly speechMs?: number;
  /** So much of zeros. */
  readonly silenceMs?: number;
  readonly pcm?: Uint8Array;
  /** Ends one of Qwen's responses with this status. */
  readonly endResponse?: string;
  /** Sent as it is. */
  readonly raw?: string | object;
  readonly error?: { readonly code: string; readonly message: string };
  /** `drop` cuts the connection with no close frame. */
  readonly hangUp?: "drop" | { readonly code: number; readonly reason?: string };
};

export type Behaviour = {
  /** The only key that is taken. Default: any. A refusal quotes the request, key and all. */
  readonly key?: string;
  /** Turns the connection away with this HTTP status. */
  readonly status?: number;
  readonly retryAfter?: string;
  /** How long it takes to be ready. */
  readonly setupMs?: number;
  /** Sends frames of zeros in real time, from when it is ready until the session is over. */
  readonly silentFrames?: boolean;
  /** When they have been played and the source has ended, the service says that it is done, if it ever does. */
  readonly steps?: readonly Step[];
};

export type MockSession = Request & {
  /** The client's messages but those with audio. */
  readonly messages: unknown[];
  /** The length of each chunk of source, at the rate that the vendor takes. */
  readonly chunksMs: number[];
  /** The close code. It never comes for a connection that was turned away. */
  readonly closed: Promise<number>;
};

/** Says "Guten Tag" in 500 ms of speech. */
export const USUAL_STEPS: readonly Step[] = [
  { after: 200, text: "Guten", speechMs: 200 },
  { after: "end", text: " Tag", speechMs: 300 },
];

const zeros = (ms: number) => Buffer.alloc(2 * OUTPUT_SAMPLES_PER_MS * ms);

export function tonePcm(ms: number): Buffer {
  const bytes = zeros(ms);
  for (let i = 0; i < bytes.length; i += 2) bytes.writeInt16LE(Math.round(8000 * Math.cos(i / 20)), i);
  return bytes;
}

async function converse(socket: WebSocket, protocol: Protocol, behaviour: Behaviour, session: MockSession) {
  const conversation = protocol.begin(session);
  const over = new AbortController();
  const { signal } = over;
  socket.on("close", () => over.abort());
  const heard = { setUp: false, ready: false, sourceMs: 0, end: false };
  // Gemini's JSON comes in binary frames.
  const binary = protocol === PROTOCOLS.gemini;
  const send = (messages: readonly (object | string)[]) => {
    for (const each of messages) socket.send(typeof each === "string" ? each : JSON.stringify(each), { binary });
  };
  const speak = (pcm: Uint8Array) => send(conversation.speech(Buffer.from(pcm).toString("base64")));
  const fail = (code: string, message: string) =>
    conversation.error
      ? send(conversation.error(code, message))
      : socket.close(1007, `${code}: ${message}`.slice(0, 123));
  const until = async (holds: () => boolean) => {
    while (!holds()) await once(socket, "message", { signal });
  };

  socket.on("message", (data) => {
    const message: unknown = JSON.parse(String(data));
    const asked = conversation.understand(message);
    if (typeof asked !== "object") session.messages.push(message);
    if (asked === undefined) fail("invalid_value", "The message is not one of this protocol.");
    else if (asked === "set-up") heard.setUp = true;
    else if (!heard.ready || heard.end) fail("invalid_state", "The session is not taking audio.");
    else if (asked === "end") heard.end = true;
    else {
      session.chunksMs.push((Buffer.byteLength(asked.base64, "base64") * 500) / protocol.sampleRate);
      heard.sourceMs += session.chunksMs.at(-1)!;
    }
  });

  send(conversation.greeting());
  await until(() => heard.setUp);
  await setTimeout(behaviour.setupMs ?? 0, undefined, { signal });
  heard.ready = true;
  send(conversation.ready());
  if (behaviour.silentFrames) {
    const timer = setInterval(() => speak(zeros(SILENT_FRAME_MS)), SILENT_FRAME_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  for (const { after = 0, hangUp, ...step } of behaviour.steps ?? USUAL_STEPS) {
    await until(() => heard.end || (after !== "end" && heard.sourceMs >= after));
    if (step.pauseMs) await setTimeout(step.pauseMs, undefined, { signal });
    if (step.text !== undefined) send(conversation.text(step.text, step.tentative ?? ""));
    if (step.speechMs) speak(tonePcm(step.speechMs));
    if (step.silenceMs) speak(zeros(step.silenceMs));
    if (step.pcm) speak(step.pcm);
    if (step.endResponse) send(conversation.endResponse(step.endResponse));
    if (step.raw) send([step.raw]);
    if (step.error) fail(step.error.code, step.error.message);
    if (hangUp) return hangUp === "drop" ? socket.terminate() : socket.close(hangUp.code, hangUp.reason);
  }
  await until(() => heard.end);
  send(conversation.done());
}

function refusalOf(status: number, { url, headers }: IncomingMessage, retryAfter?: string): string {
  const body = JSON.stringify({
    error: { message: "Refused", url, key: headers.authorization ?? headers["x-goog-api-key"] },
  });
  const lines = [`HTTP/1.1 ${status} Refused`, `Content-Length: ${Buffer.byteLength(body)}`, "Connection: close"];
  return [...lines, ...(retryAfter ? [`Retry-After: ${retryAfter}`] : []), "", body].join("\r\n");
}

/** Given a list, each connection gets the next behaviour, and the last one holds from then on. */
export async function mockService(
  name: keyof typeof PROTOCOLS,
  behaviour: Behaviour | readonly Behaviour[] = {},
  tls?: { readonly key: string; readonly cert: string },
) {
  const protocol = PROTOCOLS[name];
  const behaviours = [behaviour].flat();
  const sessions: MockSession[] = [];
  const sockets = new WebSocketServer({ noServer: true });
  const server = tls ? createSecureServer(tls) : createServer();

  server.on("upgrade", (request, stream, head) => {
    const own = behaviours[sessions.length] ?? behaviours.at(-1)!;
    let noteClosed = (_: number) => {};
    const closed = new Promise<number>((resolve) => {
      noteClosed = resolve;
    });
    const url = new URL(`ws://127.0.0.1${request.url}`);
    const session: MockSession = { url, headers: request.headers, messages: [], chunksMs: [], closed };
    sessions.push(session);
    const key = protocol.keyOf(session);
    const hasKey = key !== undefined && key === (own.key ?? key);
    // Gemini has no error message: it opens the socket, and closes it with a reason.
    const status = protocol.path.test(request.url!) ? (own.status ?? (hasKey || name === "gemini" ? 101 : 401)) : 404;
    stream.on("error", () => {});
    if (status !== 101) return void stream.end(refusalOf(status, request, own.retryAfter));
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on("close", noteClosed).on("error", () => {});
      if (!hasKey) return socket.close(1007, `API key not valid: ${key}`.slice(0, 123));
      converse(socket, protocol, own, session).catch((error) => {
        if (error.name !== "AbortError") throw error;
      });
    });
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    /** The base address, for `--service-url`. */
    url: `${tls ? "wss" : "ws"}://127.0.0.1:${(server.address() as AddressInfo).port}${protocol.basePath}`,
    keyVariable: protocol.keyVariable,
    /** One for each attempt to connect, those that were turned away included. */
    sessions,
    async close(): Promise<void> {
      for (const socket of sockets.clients) socket.terminate();
      await once(server.close(), "close");
    },
  };
}
