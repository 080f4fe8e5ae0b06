import { setTimeout as sleep } from "node:timers/promises";
import { isOpenSTBenchError, ModelError, type WorkContext } from "@openstbench/core";
import { retryAfterSeconds } from "@openstbench/core/internal";
import { headerOf, networkFaultOf, type Reply, shown } from "./http.ts";
import { isOnHub, tokenAdvice, tokenFor } from "./hub-access.ts";
import { modelWord } from "./model-word.ts";

/** Before each further try, where the server names no time. They are those of `huggingface_hub`. */
const PAUSES_SECONDS = [1, 2, 4, 8, 8];
/** Fewer, since a machine with no network should soon be told so. */
const RETRIES_WITHOUT_ANSWER = 3;
/** In all, for one request. The Hub counts requests in windows of five minutes. */
const LONGEST_WAIT_SECONDS = 600;

/** The Hub's `RateLimit: "resolvers";r=0;t=55` wins over `Retry-After`. */
function secondsAskedBy(reply: Reply): number | undefined {
  const [, untilReset] = /;\s*r\s*=\s*0+\s*;\s*t\s*=\s*(\d+)/.exec(headerOf(reply, "ratelimit") ?? "") ?? [];
  if (reply.statusCode === 429 && untilReset !== undefined) return Number(untilReset);
  const seconds = retryAfterSeconds(headerOf(reply, "retry-after"));
  return seconds >= 0 ? Math.ceil(seconds) : undefined;
}

class Busy extends Error {
  readonly isRateLimit: boolean;
  readonly askedSeconds: number | undefined;

  constructor(reply: Reply) {
    super(reply.statusCode === 429 ? "status 429: too many requests" : `status ${reply.statusCode}`);
    this.isRateLimit = reply.statusCode === 429;
    this.askedSeconds = secondsAskedBy(reply);
  }
}

/** Throws for a status that may pass, so that `persistently` tries again. */
export function throwIfBusy(reply: Reply): void {
  if (reply.statusCode === 408 || reply.statusCode === 429 || reply.statusCode >= 500) throw new Busy(reply);
}

/** Our own errors are final, and so is a disk that is full or read-only. */
const isWorthRetrying = (error: unknown) =>
  !isOpenSTBenchError(error) && !/^(ENOSPC|EDQUOT|EACCES|EROFS|EFBIG)$/.test(String((error as { code?: string }).code));

function givingUp(url: string, cause: unknown, detail = ""): ModelError {
  const isAnonymous = cause instanceof Busy && cause.isRateLimit && isOnHub(url) && !tokenFor(url);
  const remedy =
    `${cause instanceof Busy ? "Run again later" : "Check the network and run again"}: a download goes on where it stopped. ` +
    (isAnonymous ? `For a higher limit, ${tokenAdvice()}. ` : "") +
    `HTTPS_PROXY and HF_ENDPOINT are honoured, and a local copy can be named with ${modelWord()}.`;
  const problem = `${shown(url)} could not be fetched (${networkFaultOf(cause)})${detail}`;
  return new ModelError({ problem, remedy }, { cause });
}

/** Tries until `attempt` succeeds, or has failed several times in a row without `progress` reaching a new height. */
export async function persistently<T>(
  url: string,
  attempt: () => Promise<T>,
  { signal, onProgress }: WorkContext,
  progress = () => 0,
): Promise<T> {
  let [furthest, retries, waitedSeconds] = [progress(), 0, 0];
  for (;;) {
    try {
      return await attempt();
    } catch (cause) {
      signal?.throwIfAborted();
      if (!isWorthRetrying(cause)) throw cause;
      if (progress() > furthest) {
        [furthest, retries, waitedSeconds] = [progress(), 0, 0];
        continue;
      }
      if (retries >= (cause instanceof Busy ? PAUSES_SECONDS.length : RETRIES_WITHOUT_ANSWER))
        throw givingUp(url, cause);
      const asked = cause instanceof Busy ? cause.askedSeconds : undefined;
      // A second more, as the server has rounded its time.
      const seconds = asked === undefined ? PAUSES_SECONDS[retries]! : asked + 1;
      [retries, waitedSeconds] = [retries + 1, waitedSeconds + seconds];
      if (waitedSeconds > LONGEST_WAIT_SECONDS)
        throw givingUp(url, cause, `: a wait of ${seconds} s would pass the limit of ${LONGEST_WAIT_SECONDS} s in all`);
      const note = `Waiting ${seconds} s to ask again for ${shown(url)} (${networkFaultOf(cause)}).`;
      onProgress?.({ task: shown(url), done: 0, total: 0, unit: "bytes", note });
      await pause(seconds * 1000, signal);
    }
  }
}

/** Rejects with the signal's own reason, which Node's timer would wrap. */
export const pause = (ms: number, signal?: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
