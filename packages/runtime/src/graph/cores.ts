import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { posix } from "node:path";

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** The tightest CPU quota, in cores, of this process's control groups (version 1 or 2) and their ancestors. */
export function quotaCores(read: (file: string) => string = textOf): number {
  let cores = Number.POSITIVE_INFINITY;
  for (const line of read("/proc/self/cgroup").split("\n")) {
    const [, controllers, path] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
    if (path === undefined || !(controllers === "" || controllers?.split(",").includes("cpu"))) continue;
    for (let group = path; ; group = posix.dirname(group)) {
      const setting = (name: string) => read(posix.join("/sys/fs/cgroup", controllers ? "cpu" : "", group, name));
      const [quota, period] = controllers
        ? [setting("cpu.cfs_quota_us"), setting("cpu.cfs_period_us")]
        : setting("cpu.max").split(" ");
      const share = Number(quota) / Number(period);
      if (share > 0) cores = Math.min(cores, share);
      if (group === "/") break;
    }
  }
  return cores;
}

/** The cores that this process may use. In a container that is often far fewer than the machine shows. */
export const allowedCores = (): number => Math.max(1, Math.min(availableParallelism(), Math.round(quotaCores())));
