import { hostname } from "node:os";
import { checkOptionNames, disposable } from "@openstbench/core/internal";
import { type ModuleResolver, resolveModule } from "@openstbench/engine";
import { connect, loadClient } from "./connection.ts";
import type { AcceptWork } from "./vetting.ts";

/** The Redis server to take work from, and which work to accept. */
export type QueueWorkerOptions = {
  /** `redis://…` or `rediss://…`. */
  readonly url: string;
  readonly accept: AcceptWork;
  readonly resolveModule?: ModuleResolver;
  /** What runs call this worker. Default: the host's name and the process id. */
  readonly name?: string;
  /** How long after a worker's death its batch is free for another. Default: 15 seconds. */
  readonly lockMs?: number;
  /** Told what the worker does, a line at a time. */
  readonly onLog?: (line: string) => void;
};

/** A worker that takes batches from any run on its server, until it is closed. */
export interface QueueWorker extends AsyncDisposable {
  /** Leaves at once. The batch in hand goes back on the queue. */
  close(): Promise<void>;
}

/** Takes batches from the queue until it is closed. Throws if there is no server. */
export async function startQueueWorker(options: QueueWorkerOptions): Promise<QueueWorker> {
  checkOptionNames("startQueueWorker()", options, ["url", "accept", "resolveModule", "name", "lockMs", "onLog"]);
  const { url, accept, name = `${hostname()}:${process.pid}`, lockMs = 15_000, onLog = () => {} } = options;
  const { Attendant } = await loadClient(() => import("./attendant.ts"));
  const server = await connect(url);
  const resolver = options.resolveModule ?? resolveModule;
  const attendant = new Attendant(server, { url, accept, name, lockMs, onLog, resolveModule: resolver });
  onLog(`Worker ${name} is taking work from ${server.name}`);
  void attendant.attend();
  return disposable({ close: () => attendant.close() });
}
