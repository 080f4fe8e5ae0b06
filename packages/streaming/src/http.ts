import { once } from "node:events";
import { text as readText } from "node:stream/consumers";
import { OptionError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { badOutput, preview, sampleFailure } from "./failure.ts";

/** How long a server may take to answer a question that needs no model. */
export const GREETING_MS = 10_000;

/** A server's address in messages and stored files: without a password, or a query that may hold a key. */
export const shownUrl = (url: URL): string => `${url.protocol}//${url.host}${url.pathname}`;

export function parseUrl(address: string, protocols: readonly string[]): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && protocols.includes(url.protocol)) return url;
  const forms = protocols.map((protocol) => `${protocol}//HOST:PORT`).join(", ");
  throw new OptionError({ problem: "the server's address cannot be used", remedy: `Write it as one of ${forms}.` });
}

export function connectionLost(url: URL, cause: unknown): Error {
  const { name, code } = cause as NodeJS.ErrnoException;
  const why = name === "AbortError" ? "timed out" : messageOf(cause) || code;
  const remedy = "Check that the server is running and has a free processor, and see its log.";
  return sampleFailure("connection-lost", `no answer from ${shownUrl(url)} (${why})`, remedy);
}

export const unexpectedReply = (url: URL, reply: unknown): Error =>
  badOutput(`${shownUrl(url)} answered ${preview(reply)}`, "Check which kind of server this is.");

export function parseReply(url: URL, text: string): Record<string, unknown> {
  try {
    const reply = JSON.parse(text);
    if (typeof reply === "object" && reply !== null) return reply;
  } catch {
    // Reported below, with the text.
  }
  throw unexpectedReply(url, text);
}

type Call = { readonly method: string; readonly path: string; readonly body?: object; readonly signal: AbortSignal };

/**
 * One JSON request, never retried: asking again would run the model again. `fetch` will not send a GET with a body, and
 * undici's `request` ignores both the address's password and a signal that fires while it connects.
 */
export async function callJson(server: URL, { method, path, body, signal }: Call): Promise<Record<string, unknown>> {
  const url = new URL(server);
  url.pathname = `${server.pathname.replace(/\/$/, "")}/${path}`;
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const payload = body === undefined ? "" : JSON.stringify(body);
  const headers = { "content-type": "application/json", "content-length": Buffer.byteLength(payload) };

  // An error after the reply has begun also ends the reading of its body, and is reported there.
  const sent = request(url, { method, headers, signal }).on("error", () => {});
  const { status, text } = await once(sent.end(payload), "response")
    .then(async ([response]) => ({ status: Number(response.statusCode), text: await readText(response) }))
    .catch((error) => Promise.reject(connectionLost(url, error)));
  if (status >= 300) {
    const remedy = status >= 500 ? "The server's log has the cause." : "Check which kind of server this is.";
    throw sampleFailure("agent-error", `${method} ${shownUrl(url)} gave status ${status}`, remedy);
  }
  return text === "" ? {} : parseReply(url, text);
}

/** Not `AbortSignal.any` over `AbortSignal.timeout`, whose timer Node 20 may collect before it fires. */
export function greetingSignal(outer?: AbortSignal): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), GREETING_MS).unref();
  return outer ? AbortSignal.any([controller.signal, outer]) : controller.signal;
}
