import { setImmediate } from "node:timers/promises";

const LONGEST_STRETCH_MS = 30;
let lastPauseMs = 0;
const paused: (() => void)[] = [];
let isResuming = false;

/** Whether work has held the event loop long enough to call `pause`. */
export const isPauseDue = (): boolean => Date.now() - lastPauseMs > LONGEST_STRETCH_MS;

/** Runs that overlap share one stretch in each turn of the event loop. With one each, a thousand would hold it up. */
async function resumeInTurn(): Promise<void> {
  await setImmediate();
  lastPauseMs = Date.now();
  do {
    paused.shift()!();
    // A tick comes once that run has done all that it can do at once.
    if (paused.length > 0) await new Promise((resolve) => process.nextTick(resolve));
  } while (paused.length > 0 && !isPauseDue());
  isResuming = paused.length > 0;
  if (isResuming) void resumeInTurn();
}

/** Lets timers, requests and signals through, and stops if the run was aborted meanwhile. */
export async function pause(signal: AbortSignal | undefined): Promise<void> {
  await new Promise<void>((resume) => {
    paused.push(resume);
    if (!isResuming) void resumeInTurn();
    isResuming = true;
  });
  signal?.throwIfAborted();
}

/** Drains a long computation without holding up the event loop. */
export async function collect<Item>(items: Iterable<Item>, signal: AbortSignal | undefined): Promise<Item[]> {
  const collected: Item[] = [];
  for (const item of items) {
    collected.push(item);
    if (isPauseDue()) await pause(signal);
  }
  return collected;
}
