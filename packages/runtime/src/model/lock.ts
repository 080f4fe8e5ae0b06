import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { loadPart } from "@openstbench/core/internal";
import { pause } from "./retry.ts";

const ASK_EVERY_MS = 250;
const STALE_AFTER_MS = 15_000;

async function lock(file: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const { default: lockfile } = await loadPart("proper-lockfile", () => import("proper-lockfile"));
  for (;;) {
    try {
      // A lost lock is harmless: a file that two processes wrote to fails the check of its digest.
      return await lockfile.lock(file, { realpath: false, stale: STALE_AFTER_MS, onCompromised() {} });
    } catch (error) {
      if ((error as { code?: string }).code !== "ELOCKED") throw error;
      await pause(ASK_EVERY_MS, signal);
    }
  }
}

/** Runs `work` while no other process of ours works on `file`, which need not exist. */
export async function whileLocked(file: string, signal: AbortSignal | undefined, work: () => Promise<void>) {
  await mkdir(dirname(file), { recursive: true });
  const unlock = await lock(file, signal);
  try {
    await work();
  } finally {
    await unlock().catch(() => {});
  }
}
