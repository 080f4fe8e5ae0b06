// The lock names its holder's process. proper-lockfile goes by a heartbeat, which stops while an agent blocks the event
// loop, and makes the run after a killed one wait until the lock is stale.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { OptionError } from "@openstbench/core";

const heldHere = new Set<string>();

/** A process on another machine cannot be asked, and is taken for dead: a job that was moved must be able to resume. */
function livingHolder(file: string): number | undefined {
  try {
    const { host, pid } = JSON.parse(readFileSync(file, "utf8"));
    if (pid === process.pid) return heldHere.has(file) ? pid : undefined;
    return host === hostname() && process.kill(pid, 0) ? pid : undefined;
  } catch {
    return undefined;
  }
}

const lockIn = (folder: string) => resolve(folder, "recording.lock");

/** Two runs in one folder would score each other's lines and speech. */
export function checkUnlocked(folder: string): void {
  const pid = livingHolder(lockIn(folder));
  if (pid === undefined) return;
  const remedy = `Choose another output folder. If that process is no such run, delete ${lockIn(folder)}.`;
  throw new OptionError({ file: folder, problem: `another run (process ${pid}) is recording here`, remedy });
}

/** Gives the function that frees the folder again. */
export function lockFolder(folder: string): () => void {
  const file = lockIn(folder);
  checkUnlocked(folder);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, JSON.stringify({ host: hostname(), pid: process.pid }));
  heldHere.add(file);
  return () => {
    heldHere.delete(file);
    rmSync(file, { force: true });
  };
}
