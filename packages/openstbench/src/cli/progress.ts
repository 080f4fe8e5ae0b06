import { createRequire } from "node:module";
import type { ProgressEvent, WorkContext } from "@openstbench/core";
import { terminalText } from "@openstbench/report";
import type { SingleBar } from "cli-progress";
import { EXIT, formatBytes, say } from "./terminal.ts";

/** Work that ends sooner shows no bar. A log file gets a line only this often. */
const QUIET_MS = { terminal: 700, log: 15_000 };

type Task = { readonly name: string; readonly startMs: number; readonly startDone: number; bar?: SingleBar };

function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function statusOf({ startMs, startDone }: Task, { done, total, unit }: ProgressEvent): string {
  const amount = unit === "bytes" ? `${formatBytes(done)} of ${formatBytes(total)}` : `${done} of ${total}`;
  if (done <= startDone || done >= total) return amount;
  return `${amount}, ${formatDuration((((Date.now() - startMs) / 1000) * (total - done)) / (done - startDone))} left`;
}

function createBar(): SingleBar {
  // Required here and not imported, so that a quick run never pays for loading it.
  const { SingleBar }: typeof import("cli-progress") = createRequire(import.meta.url)("cli-progress");
  const format = "{task} [{bar}] {status}";
  return new SingleBar({
    format,
    barsize: 20,
    clearOnComplete: true,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: QUIET_MS.log,
  });
}

/** Shows the task under way on standard error, with the time left. */
class ProgressDisplay {
  #task: Task | undefined;
  #timer: NodeJS.Timeout | undefined;
  #latest: ProgressEvent | undefined;

  show(event: ProgressEvent): void {
    if (event.note !== undefined || event.task !== this.#task?.name) this.stop();
    if (event.note !== undefined) say(event.note);
    this.#latest = event;
    if (event.done >= event.total) return void this.stop();
    if (this.#task === undefined) {
      this.#task = { name: event.task, startMs: Date.now(), startDone: event.done };
      this.#timer = setTimeout(() => this.#start(), process.stderr.isTTY ? QUIET_MS.terminal : QUIET_MS.log).unref();
    }
    this.#task.bar?.update(event.done, { status: statusOf(this.#task, event) });
  }

  #start(): void {
    const [task, event] = [this.#task!, this.#latest!];
    task.bar = createBar();
    task.bar.start(event.total, event.done, { task: terminalText(task.name), status: statusOf(task, event) });
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#task?.bar?.stop();
    this.#task = undefined;
  }
}

/** Runs long work with a progress bar. Ctrl-C ends it at once, and says `interrupted`. */
export async function withProgress<Value>(
  work: (context: Required<WorkContext>) => Promise<Value>,
  interrupted = "Interrupted. The same command carries on from here.",
): Promise<Value> {
  const display = new ProgressDisplay();
  const controller = new AbortController();
  const onInterrupt = () => {
    controller.abort();
    display.stop();
    say(interrupted);
    // The work gets a moment to tidy up, such as to release a download's lock, but is not waited for.
    setTimeout(() => process.exit(EXIT.interrupted), 1000).unref();
  };
  process.once("SIGINT", onInterrupt);
  try {
    return await work({
      signal: controller.signal,
      onProgress: (event) => controller.signal.aborted || display.show(event),
    });
  } finally {
    display.stop();
    process.off("SIGINT", onInterrupt);
    if (controller.signal.aborted) process.exit(EXIT.interrupted);
  }
}
