import { setImmediate } from "node:timers/promises";

const LONGEST_STRETCH_MS = 30;
let lastPauseMs = 0;

/** Whether work has held the event loop long enough to call `pause`. */
export const isPauseDue = (): boolean => Date.now() - lastPauseMs > LONGEST_STRETCH_MS;

/** Lets timers, requests and signals through, and stops if the run was aborted meanwhile. */
export async function pause(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  lastPauseMs = Date.now();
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
