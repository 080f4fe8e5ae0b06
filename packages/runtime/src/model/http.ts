import { addAbortListener } from "node:events";
import { loadPart, messageOf } from "@openstbench/core/internal";
import type { Dispatcher } from "undici";

const MOST_REDIRECTS = 10;
const SILENCE_LIMIT_MS = 60_000;

export type Reply = Dispatcher.ResponseData;

export type Request = {
  readonly method: "GET" | "HEAD" | "POST";
  readonly url: string;
  /** Sent to the origin of `url` only, never to where it redirects. */
  readonly token?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Sent as `multipart/form-data`. */
  readonly form?: Readonly<Record<string, string | File | undefined>>;
  readonly signal?: AbortSignal;
  /** How long the server may send nothing. Default: a minute. */
  readonly silenceLimitMs?: number;
  readonly bypassProxy?: boolean;
  /** Whether to hand over this redirect in place of following it. */
  stopAt?(reply: Reply): boolean;
};

export const headerOf = (reply: Reply, name: string): string | undefined => [reply.headers[name]].flat()[0];

/** An address as it may be shown: without credentials or a signed query. */
export function shown(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

/** A connection that failed at several addresses has a code and no message. */
export const networkFaultOf = (error: unknown): string => messageOf(error) || String((error as { code?: string }).code);

/** Makes a request through the environment's proxy, which Node's own `fetch` ignores, and hands `use` the reply. */
export async function withReply<T>(asked: Request, use: (reply: Reply) => T | Promise<T>): Promise<T> {
  const { Agent, EnvHttpProxyAgent, FormData, request } = await loadPart("undici", () => import("undici"));
  const { method, token, form, signal, silenceLimitMs = SILENCE_LIMIT_MS } = asked;
  const body = form && new FormData();
  for (const [name, value] of Object.entries(form ?? {})) if (value !== undefined) body?.append(name, value);
  const limits = { headersTimeout: silenceLimitMs, bodyTimeout: silenceLimitMs };
  const dispatcher = asked.bypassProxy ? new Agent(limits) : new EnvHttpProxyAgent(limits);
  // A request does not heed its signal until it has connected.
  const listener = signal && addAbortListener(signal, () => void dispatcher.destroy());
  try {
    let url = new URL(asked.url);
    const { origin } = url;
    // undici's own following of redirects cannot stop at a chosen one.
    for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
      const authorization = token && url.origin === origin ? `Bearer ${token}` : undefined;
      const headers = { "user-agent": "openstbench", "accept-encoding": "identity", authorization, ...asked.headers };
      const reply = await request(url, { method, headers, body, signal, dispatcher });
      reply.body.on("error", () => {}); // Destroying the dispatcher makes an unread body emit an error.
      const location = reply.statusCode >= 300 && reply.statusCode < 400 ? headerOf(reply, "location") : undefined;
      if (location === undefined || asked.stopAt?.(reply)) return await use(reply);
      await reply.body.dump();
      url = new URL(location, url);
    }
    throw new Error("too many redirects");
  } finally {
    listener?.[Symbol.dispose]();
    await dispatcher.destroy();
  }
}
