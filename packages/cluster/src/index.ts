export { type QueueRunner, type QueueRunnerOptions, queueRunner } from "./runner.ts";
export type { AcceptWork } from "./vetting.ts";
export { type QueueWorker, type QueueWorkerOptions, startQueueWorker } from "./worker.ts";
