import { setTimeout as sleep } from "node:timers/promises";
import { rethrowLoadFailure, retryAfterSeconds } from "@openstbench/core/internal";
import { headerOf, networkFaultOf, withReply } from "@openstbench/runtime/internal";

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
export type Answer = { readonly status?: number; readonly body: string; readonly retryAfter?: string };

export const mayPass = ({ status }: Answer): boolean =>
  status === undefined || status === 408 || status === 429 || status >= 500;

async function postOnce({ url, key: token, fields, wav, timeoutMs: silenceLimitMs, signal }: Post): Promise<Answer> {
  const form = { ...fields, file: new File([wav], "clip.wav", { type: "audio/wav" }) };
  // No redirect is followed, so that the clip and the key go only to the address that was given.
  const route = { url: url.href, bypassProxy: LOOPBACK.test(url.hostname), stopAt: () => true };
  try {
    return await withReply({ method: "POST", ...route, token, form, silenceLimitMs, signal }, async (reply) => ({
      status: reply.statusCode,
      body: await reply.body.text(),
      retryAfter: headerOf(reply, "retry-after"),
    }));
  } catch (error) {
    signal?.throwIfAborted();
    rethrowLoadFailure(error);
    return { body: networkFaultOf(error) };
  }
}

function waitMs({ retryAfter }: Answer, attempt: number): number {
  const askedMs = retryAfterSeconds(retryAfter) * 1000;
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
