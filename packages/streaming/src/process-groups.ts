// A system's process leads a group of its own, so that whatever it starts, such as a model's server, ends with it.
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";

export const OWN_GROUP = process.platform !== "win32";

/** Keeps the last line that it was sent. Its input ends when this process does, even by `kill -9`. */
const REAPER = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';

const living = new Set<number>();
let toReaper: Socket | undefined;

function tellReaper(): void {
  if (toReaper === undefined) {
    const reaper = spawn("/bin/sh", ["-c", REAPER], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
    reaper.on("error", () => {}).unref();
    toReaper = (reaper.stdin as Socket).on("error", () => {}).unref();
  }
  toReaper.write(`${[...living].join(" ")}\n`);
}

/** For a child spawned with `detached: OWN_GROUP`: its group ends when it or this process does. Gives what ends it now. */
export function endWithUs(child: ChildProcess): () => void {
  const { pid } = child;
  if (pid === undefined) return () => {};
  living.add(pid);
  if (OWN_GROUP) tellReaper();
  const kill = () => {
    try {
      if (living.has(pid)) process.kill(OWN_GROUP ? -pid : pid, "SIGKILL");
    } catch {
      // Nothing was left to kill.
    }
  };
  if (!OWN_GROUP) process.once("exit", kill);
  child.once("exit", () => {
    if (OWN_GROUP) kill();
    living.delete(pid);
    if (OWN_GROUP) tellReaper();
    else process.off("exit", kill);
  });
  return kill;
}
