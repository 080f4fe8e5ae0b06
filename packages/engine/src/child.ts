// The process in which one model runs. It answers one request at a time until its parent ends it.
import { Worker } from "node:worker_threads";
import type { Measurement } from "@openstbench/core";
import { makeDescribed } from "./descriptions.ts";
import { type ChildReply, type ChildRequest, packError } from "./measuring/messages.ts";

// Inference blocks this thread, so another one watches for a parent that was killed outright.
const WATCHDOG = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 500);`;
new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref();
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group. The parent decides what it means.
process.on("SIGINT", () => {});

const reply = (message: ChildReply) => process.send?.(message, () => {});
let measurement: Measurement<unknown> | undefined;

process.on("message", async ({ description, url, targetLang, samples }: ChildRequest) => {
  try {
    measurement ??= (await makeDescribed(description, url, targetLang)) as Measurement<unknown>;
    reply({ outcomes: await measurement.measure(samples, { onProgress: (progress) => reply({ progress }) }) });
  } catch (error) {
    reply({ error: packError(error) });
  }
});
