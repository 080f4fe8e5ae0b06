// The process in which one model runs. It serves every metric and language of that model until its parent ends it.
import { Worker } from "node:worker_threads";
import type { Measurement, Progress } from "@openstbench/core";
import { makeDescribed } from "./descriptions.ts";
import { type ChildReply, type ChildRequest, packError } from "./measuring/messages.ts";
import { MOST_KEPT_METRICS, Recent } from "./warm/recent.ts";

// Inference blocks this thread, so another one watches for a parent that was killed outright.
const WATCHDOG = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 500);`;
new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref();
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group. The parent decides what it means.
process.on("SIGINT", () => {});
// Both streams are the parent's standard error, whose reader may have gone.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const reply = (message: ChildReply) => process.send?.(message, () => {});
/** One that is dropped is never closed, so its model stays loaded. */
const measurements = new Recent<string, Measurement<unknown>>(MOST_KEPT_METRICS);

process.on("message", async ({ id, job, samples }: ChildRequest) => {
  try {
    const key = JSON.stringify(job);
    const measurement =
      measurements.get(key) ??
      ((await makeDescribed(job.description, job.url, job.targetLang)) as Measurement<unknown>);
    measurements.set(key, measurement);
    const onProgress: Progress = (progress) => reply({ id, progress });
    reply({ id, outcomes: await measurement.measure(samples, { onProgress }) });
  } catch (error) {
    reply({ id, error: packError(error) });
  }
});
