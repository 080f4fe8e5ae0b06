import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@openstbench/core/internal";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export type Post = {
  readonly url: URL;
  readonly key: string | undefined;
  readonly fields: Readonly<Record<string, string | undefined>>;
  readonly wav: Uint8Array;
  readonly retries: number;
  readonly timeoutMs: number;
  readonly signal: AbortSignal | undefined;
};

/** With no `status` there was no answer, and `body` says why. */
export type Answer = { readonly status?: number; readonly body: string; readonly retryAfter?: string | null };

export const mayPass = ({ status }: Answer): boolean =>
  status === undefined || status === 408 || status === 429 || status >= 500;

async function postOnce({ url, key, fields, wav, timeoutMs, signal }: Post): Promise<Answer> {
  // Node's own fetch ignores HTTPS_PROXY.
  const { Agent, EnvHttpProxyAgent, FormData, fetch } = await import("undici");
  const limits = { headersTimeout: timeoutMs, bodyTimeout: timeoutMs };
  const dispatcher = LOOPBACK.test(url.hostname) ? new Agent(limits) : new EnvHttpProxyAgent(limits);
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.append(name, value);
  body.append("file", new Blob([wav], { type: "audio/wav" }), "clip.wav");
  try {
    const headers: Record<string, string> = key === undefined ? {} : { authorization: `Bearer ${key}` };
    // The clip and the key go to the address that was given, and nowhere else.
    const reply = await fetch(url, { method: "POST", headers, body, redirect: "manual", dispatcher, signal });
    return { status: reply.status, body: await reply.text(), retryAfter: reply.headers.get("retry-after") };
  } catch (error) {
    signal?.throwIfAborted();
    const cause = (error as Error).cause ?? error;
    return { body: messageOf(cause) || String((cause as { code?: string }).code) };
  } finally {
    await dispatcher.destroy();
  }
}

function waitMs({ retryAfter }: Answer, attempt: number): number {
  const askedMs = retryAfter ? Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() : Number.NaN;
  return Math.min(LONGEST_WAIT_MS, Number.isNaN(askedMs) ? FIRST_WAIT_MS * 2 ** attempt : Math.max(0, askedMs));
}

/** Posts a clip, and again after a fault that may pass. Gives the last answer. */
export async function postClip(post: Post): Promise<Answer> {
  for (let attempt = 0; ; attempt++) {
    const answer = await postOnce(post);
    if (!mayPass(answer) || attempt >= post.retries) return answer;
    await sleep(waitMs(answer, attempt), undefined, { signal: post.signal });
  }
}
