import { statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { ModelError, type WorkContext } from "@openstbench/core";
import { hashFile } from "@openstbench/core/internal/node";
import { headerOf, type Reply, shown, withReply } from "./http.ts";
import { hubRefusal, isOnHub, tokenFor } from "./hub-access.ts";
import { modelWord } from "./model-word.ts";
import { persistently, throwIfBusy } from "./retry.ts";

const PROGRESS_EVERY_MS = 100;

export type Download = {
  readonly url: string;
  readonly target: string;
  /** What the progress bar calls it. */
  readonly task: string;
  readonly bytes?: number;
  /** A SHA-256, or the SHA-1 that Git gives a blob. Anything else cannot be checked. */
  readonly digest: string;
};

const sizeOnDisk = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** The error for a status that trying again will not change. */
function refusal(url: string, reply: Reply): ModelError {
  if (isOnHub(url)) return hubRefusal(url, reply);
  const remedy = `Fetch the file another way, and name it with ${modelWord()}.`;
  return new ModelError({ problem: `${shown(url)} answered with status ${reply.statusCode}`, remedy });
}

async function fetchRest(download: Download, partial: string, { signal, onProgress }: WorkContext): Promise<void> {
  const { url, task, bytes } = download;
  const have = sizeOnDisk(partial);
  if (have > 0 && have === bytes) return;
  const headers = have > 0 ? { range: `bytes=${have}-` } : undefined;

  await withReply({ method: "GET", url, token: tokenFor(url), headers, signal }, async (reply) => {
    throwIfBusy(reply);
    if (reply.statusCode === 416) {
      await rm(partial, { force: true });
      throw new Error("the part that was kept is longer than the file");
    }
    if (reply.statusCode !== 200 && reply.statusCode !== 206) throw refusal(url, reply);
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

export async function isIntact(file: string, { digest, bytes }: Download, signal?: AbortSignal): Promise<boolean> {
  const size = sizeOnDisk(file);
  if (bytes !== undefined && size !== bytes) return false;
  if (/^[0-9a-f]{64}$/.test(digest)) return (await hashFile(file, { signal })) === digest;
  if (/^[0-9a-f]{40}$/.test(digest))
    return (await hashFile(file, { algorithm: "sha1", header: `blob ${size}\0`, signal })) === digest;
  return true;
}

/**
 * Fetches a file, going on from any part that is there. It takes its name only once it is whole and checked, and so
 * replaces a link of that name, never the file behind it. The caller holds the lock on `target`.
 */
export async function downloadFile(download: Download, context: WorkContext): Promise<void> {
  const { url, target } = download;
  const partial = `${target}.incomplete`;
  const bytesFetched = () => sizeOnDisk(partial);
  const isResumed = bytesFetched() > 0;
  await persistently(url, () => fetchRest(download, partial, context), context, bytesFetched);
  if (await isIntact(partial, download, context.signal)) return rename(partial, target);
  await rm(partial, { force: true });
  // The part from an earlier run may be the damaged one, so fetch the whole file once.
  if (isResumed) return downloadFile(download, context);
  const remedy = "Run again. If it happens again, a proxy or mirror is changing the file.";
  throw new ModelError({ problem: `${shown(url)} arrived with the wrong size or digest, and was discarded`, remedy });
}
