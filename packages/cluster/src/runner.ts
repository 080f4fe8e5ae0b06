import { checkOptionNames, disposable } from "@openstbench/core/internal";
import type { Runner, RunnerJob, RunnerSession } from "@openstbench/engine";
import { connect, loadClient } from "./connection.ts";
import { Staffing } from "./staffing.ts";

/** The Redis server that a run shares with its workers, and how much work waits there. */
export type QueueRunnerOptions = {
  /** `redis://…` or `rediss://…`. */
  readonly url: string;
  /** How many batches are on the queue at once, and so how many workers can help. Default: 256. */
  readonly concurrency?: number;
  /** How long to wait for a first worker, or for the server to come back. Default: a minute. */
  readonly waitMs?: number;
};

/** A connection to the queue, which may serve several runs. It keeps the program alive until it is closed. */
export interface QueueRunner extends Runner, AsyncDisposable {
  open(job: RunnerJob): RunnerSession & AsyncDisposable;
  close(): Promise<void>;
}

/** The `runner` for `evaluate()` that hands each model's batches to workers. Throws if there is no server. */
export async function queueRunner(options: QueueRunnerOptions): Promise<QueueRunner> {
  checkOptionNames("queueRunner", options, ["url", "concurrency", "waitMs"]);
  const { url, concurrency = 256, waitMs = 60_000 } = options;
  const { QueueSession } = await loadClient(() => import("./session.ts"));
  const server = await connect(url);
  const staffing = new Staffing(server, waitMs);
  const close = async () => server.redis.disconnect();
  return disposable({
    concurrency,
    open: (job: RunnerJob) => disposable(new QueueSession(server, job, staffing)),
    close,
  });
}
