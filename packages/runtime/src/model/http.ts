import { ModelError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import type { Dispatcher } from "undici";

const MOST_REDIRECTS = 10;
const SILENCE_LIMIT_MS = 60_000;

export type Reply = Dispatcher.ResponseData;

export type Request = {
  readonly method: "GET" | "HEAD";
  readonly url: string;
  /** Sent to the origin of `url` only, never to where it redirects. */
  readonly token?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
  /** Whether a redirect already holds the answer. */
  stopAt?(reply: Reply): boolean;
};

export const headerOf = (reply: Reply, name: string): string | undefined => [reply.headers[name]].flat()[0];

/** An address as it may be shown: without credentials or a signed query. */
export function shown(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

export function unreachable(url: string, cause: unknown): ModelError {
  const detail = messageOf(cause) || String((cause as { code?: string }).code);
  const remedy =
    "Check the network and run again: a download goes on where it stopped. HTTPS_PROXY and HF_ENDPOINT are honoured, " +
    "and a local copy can be named with --model.";
  return new ModelError({ problem: `${shown(url)} could not be fetched (${detail})`, remedy }, { cause });
}

/** Makes a request through the environment's proxy, which Node's own `fetch` ignores, and hands `use` the reply. */
export async function withReply<T>(asked: Request, use: (reply: Reply) => T | Promise<T>): Promise<T> {
  const { EnvHttpProxyAgent, request } = await import("undici");
  const { method, token, signal } = asked;
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_LIMIT_MS, bodyTimeout: SILENCE_LIMIT_MS });
  try {
    let url = new URL(asked.url);
    const { origin } = url;
    for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
      const authorization = token && url.origin === origin ? `Bearer ${token}` : undefined;
      const headers = { "user-agent": "openstbench", "accept-encoding": "identity", authorization, ...asked.headers };
      const reply = await request(url, { method, headers, signal, dispatcher });
      reply.body.on("error", () => {}); // An unread body is cut off below.
      const location = reply.statusCode >= 300 && reply.statusCode < 400 ? headerOf(reply, "location") : undefined;
      if (location === undefined || asked.stopAt?.(reply)) return await use(reply);
      await reply.body.dump();
      url = new URL(location, url);
    }
    throw new Error("too many redirects");
  } finally {
    await dispatcher.destroy();
  }
}
