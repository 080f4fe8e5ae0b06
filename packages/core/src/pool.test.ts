import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Pool, takingTurns } from "./pool.ts";

test("leases of one key share what is held, and only the last release closes it", async () => {
  const closed: object[] = [];
  const pool = new Pool<object>(async (held) => closed.push(held));
  const [first, second, other] = ["a", "a", "b"].map((key) => pool.lease(key, () => ({ key })));
  expect(first!.held).toBe(second!.held);
  expect(other!.held).toEqual({ key: "b" });
  await first!.release();
  await first!.release();
  expect(closed).toEqual([]);
  await second!.release();
  expect(closed).toEqual([{ key: "a" }]);
});

test("a lease that is taken during the closing is ready only after it, even if that fails", async () => {
  const events: string[] = [];
  const pool = new Pool<object>(async () => {
    await setImmediate();
    events.push("closed");
    throw new Error("stuck");
  });
  const released = expect(pool.lease("a", () => ({})).release()).rejects.toThrow("stuck");
  await pool.lease("a", () => ({})).ready;
  events.push("ready");
  expect(events).toEqual(["closed", "ready"]);
  await released;
});

test("work takes turns; a failure costs only itself, and aborted work leaves without waiting", async () => {
  const inTurn = takingTurns();
  const started: string[] = [];
  let fail = (_error: Error) => {};
  const controller = new AbortController();
  const first = inTurn(() => new Promise((_, reject) => (fail = reject)));
  const aborted = inTurn(async () => started.push("aborted"), controller.signal);
  const last = inTurn(async () => started.push("last"));
  await setImmediate();
  controller.abort();
  await expect(aborted).rejects.toThrow("aborted");
  expect(started).toEqual([]);
  fail(new Error("failed"));
  await expect(first).rejects.toThrow("failed");
  await last;
  expect(started).toEqual(["last"]);
});
