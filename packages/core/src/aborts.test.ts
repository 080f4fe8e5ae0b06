import { getEventListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { untilAborted } from "./aborts.ts";

test("all who wait on a signal share one listener, which goes with the last of them", async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const listenerCount = () => setImmediate().then(() => getEventListeners(signal, "abort").length);
  expect(await untilAborted(Promise.resolve(1), signal)).toBe(1);
  expect(await listenerCount()).toBe(0);

  const endless = new Promise(() => {});
  const waits = [endless, Promise.resolve(2), endless].map((work) => untilAborted(work, signal).catch((why) => why));
  expect(await listenerCount()).toBe(1);
  controller.abort("enough");
  expect(await Promise.all(waits)).toEqual(["enough", 2, "enough"]);
  await expect(untilAborted(endless, signal)).rejects.toBe("enough");
});
