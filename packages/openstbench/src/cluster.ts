// `openstbench/cluster`: the optional package, and a worker that knows the built-in metrics.

import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type QueueWorker, type QueueWorkerOptions, startQueueWorker } from "@openstbench/cluster";
import { OptionError } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { resolveWithBuiltIns } from "./built-in-module.ts";
import { type Allowance, acceptorOf } from "./catalogue/allow.ts";

export {
  type AcceptWork,
  type QueueRunner,
  type QueueRunnerOptions,
  type QueueWorker,
  type QueueWorkerOptions,
  queueRunner,
  startQueueWorker,
} from "@openstbench/cluster";

/** The queue to serve, and the models, devices and plugins that runs may use on this machine. */
export type WorkerOptions = Omit<QueueWorkerOptions, "accept" | "resolveModule"> & Allowance;

/** A worker opens a model only when a run asks for it, by when nobody is watching its terminal. */
function checkModelPaths({ models = {} }: Allowance): void {
  const file = Object.values(models).find((it) => it && (it.startsWith(".") || isAbsolute(it)) && !existsSync(it));
  if (file) throw new OptionError({ file, problem: "there is no such model", remedy: "Check the path." });
}

/** `openstbench worker` as a call. */
export async function startWorker(options: WorkerOptions): Promise<QueueWorker> {
  const allowance = ["models", "device", "threads", "precision", "metricOptions", "allow", "plugins"] as const;
  checkOptionNames("startWorker()", options, ["url", "name", "lockMs", "onLog", ...allowance]);
  checkModelPaths(options);
  const { url, name, lockMs, onLog } = options;
  const accept = await acceptorOf(options);
  return startQueueWorker({ url, name, lockMs, onLog, accept, resolveModule: resolveWithBuiltIns });
}
