import { existsSync, statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isOpenSTBenchError, ModelError, type WorkContext } from "@openstbench/core";
import { loadPart } from "@openstbench/core/internal";
import { hashFile } from "@openstbench/core/internal/node";
import { rememberDigest } from "./digest.ts";
import { headerOf, networkFaultOf, type Reply, shown, withReply } from "./http.ts";
import { modelWord } from "./model-word.ts";

const FRUITLESS_TRIES = 3;
const PAUSE_MS = 250;
const PROGRESS_EVERY_MS = 100;
const LOCK_STALE_MS = 15_000;

export type Download = {
  readonly url: string;
  readonly token?: string;
  readonly target: string;
  /** What the progress bar calls it. */
  readonly task: string;
  readonly bytes?: number;
  /** A SHA-256, or the SHA-1 that Git gives a blob. Anything else cannot be checked. */
  readonly digest: string;
  /** The error for a status that trying again will not change. */
  refusal(reply: Reply): ModelError;
};

const sizeOnDisk = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

export const isPassingFault = ({ statusCode }: Reply) => statusCode === 429 || statusCode >= 500;

/** Our own errors are final, and so is a disk that is full or read-only. */
const isWorthRetrying = (error: unknown) =>
  !isOpenSTBenchError(error) && !/^(ENOSPC|EDQUOT|EACCES|EROFS|EFBIG)$/.test(String((error as { code?: string }).code));

/** Tries until `attempt` succeeds, or has failed several times in a row without `progress` growing. */
export async function persistently<T>(
  url: string,
  attempt: () => Promise<T>,
  signal?: AbortSignal,
  progress = () => 0,
): Promise<T> {
  const { default: retry } = await loadPart("p-retry", () => import("p-retry"));
  const progressBefore = progress();
  const shouldRetry = ({ error }: { error: Error }) => isWorthRetrying(error) && progress() <= progressBefore;
  return retry(attempt, { retries: FRUITLESS_TRIES - 1, minTimeout: PAUSE_MS, signal, shouldRetry }).catch((cause) => {
    signal?.throwIfAborted();
    if (!isWorthRetrying(cause)) throw cause;
    if (progress() > progressBefore) return persistently(url, attempt, signal, progress);
    const remedy =
      "Check the network and run again: a download goes on where it stopped. HTTPS_PROXY and HF_ENDPOINT are honoured, " +
      `and a local copy can be named with ${modelWord()}.`;
    const problem = `${shown(url)} could not be fetched (${networkFaultOf(cause)})`;
    throw new ModelError({ problem, remedy }, { cause });
  });
}

async function fetchRest(download: Download, partial: string, { signal, onProgress }: WorkContext): Promise<void> {
  const { url, token, task, bytes } = download;
  const have = sizeOnDisk(partial);
  if (have > 0 && have === bytes) return;
  const headers = have > 0 ? { range: `bytes=${have}-` } : undefined;

  await withReply({ method: "GET", url, token, headers, signal }, async (reply) => {
    if (reply.statusCode === 416) await rm(partial, { force: true });
    if (reply.statusCode === 416 || isPassingFault(reply)) throw new Error(`status ${reply.statusCode}`);
    if (reply.statusCode !== 200 && reply.statusCode !== 206) throw download.refusal(reply);
    // A server that ignores the range sends the whole file.
    let done = reply.statusCode === 206 ? have : 0;
    const total = bytes ?? done + Number(headerOf(reply, "content-length") ?? 0);
    const handle = await open(partial, done > 0 ? "a" : "w");
    try {
      let reportedAt = 0;
      for await (const chunk of reply.body as AsyncIterable<Buffer>) {
        await handle.appendFile(chunk);
        done += chunk.length;
        if (bytes !== undefined && done > bytes) return; // Too long: `isIntact` will refuse it.
        if (done < total && Date.now() - reportedAt < PROGRESS_EVERY_MS) continue;
        reportedAt = Date.now();
        onProgress?.({ task, done, total: Math.max(total, done), unit: "bytes" });
      }
    } finally {
      await handle.close();
    }
    if (done < total) throw new Error(`the download was cut off at ${done} of ${total} bytes`);
  });
}

async function isIntact(file: string, { digest, bytes }: Download, signal?: AbortSignal): Promise<boolean> {
  const size = sizeOnDisk(file);
  if (bytes !== undefined && size !== bytes) return false;
  if (/^[0-9a-f]{64}$/.test(digest)) return (await hashFile(file, { signal })) === digest;
  if (/^[0-9a-f]{40}$/.test(digest))
    return (await hashFile(file, { algorithm: "sha1", header: `blob ${size}\0`, signal })) === digest;
  return true;
}

/** Waits for the lock on `target`. Gives `undefined` if another process has written the file meanwhile. */
async function lock(target: string, signal?: AbortSignal): Promise<(() => Promise<void>) | undefined> {
  const { default: lockfile } = await loadPart("proper-lockfile", () => import("proper-lockfile"));
  while (!existsSync(target)) {
    try {
      // A lost lock is harmless: a file that two processes wrote to fails the check of its digest.
      return await lockfile.lock(target, { realpath: false, stale: LOCK_STALE_MS, onCompromised() {} });
    } catch (error) {
      if ((error as { code?: string }).code !== "ELOCKED") throw error;
      await sleep(PAUSE_MS, undefined, { signal });
    }
  }
  return undefined;
}

/** Fetches a file, going on from any part that is there. It takes its name only once it is whole and checked. */
export async function downloadFile(download: Download, context: WorkContext): Promise<void> {
  const { url, target, digest } = download;
  const partial = `${target}.incomplete`;
  const bytesFetched = () => sizeOnDisk(partial);
  await mkdir(dirname(target), { recursive: true });
  // A user who deletes a damaged model file removes only the link, so the blob is checked again here.
  if (existsSync(target) && !(await isIntact(target, download, context.signal))) await rm(target, { force: true });
  const unlock = await lock(target, context.signal);
  try {
    while (!existsSync(target)) {
      const resumed = bytesFetched() > 0;
      await persistently(url, () => fetchRest(download, partial, context), context.signal, bytesFetched);
      if (await isIntact(partial, download, context.signal)) {
        await rename(partial, target);
        if (digest.length === 64) await rememberDigest(target, digest);
        return;
      }
      await rm(partial, { force: true });
      if (resumed) continue; // The part from an earlier run may be the damaged one, so fetch the whole file once.
      const remedy = "Run again. If it happens again, a proxy or mirror is changing the file.";
      const problem = `${shown(url)} arrived with the wrong size or digest, and was discarded`;
      throw new ModelError({ problem, remedy });
    }
  } finally {
    await unlock?.().catch(() => {});
  }
}
