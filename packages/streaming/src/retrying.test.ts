import { setTimeout } from "node:timers/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { isSystemStopped, Retrying, refusalFor } from "./retrying.ts";

vi.mock("node:timers/promises");
const sleep = vi.mocked(setTimeout);
beforeEach(() => void sleep.mockReset().mockResolvedValue(undefined));

/** The outcome of a sample that always meets this status. */
const outcomeOf = (retrying: Retrying, status: number, retryAfter?: string, signal?: AbortSignal) =>
  retrying
    .run(async () => (status === 200 ? "done" : Promise.reject(refusalFor(status, "", retryAfter))), signal)
    .catch((error) => (isSystemStopped(error) ? "stopped" : (error.fault?.skipped ?? error)));

test.for<[number, string | undefined, string, number[]]>([
  [429, undefined, "rate-limited", [500, 2000, 8000, 32_000]],
  [503, "soon", "connection-lost", [500, 1000, 2000, 4000]],
  [429, "3", "rate-limited", [3000, 3000, 3000, 3000]],
  [429, "Fri, 01 Jan 2100 00:00:00 GMT", "rate-limited", [60_000, 60_000, 60_000, 60_000]],
  [401, undefined, "key-refused", []],
  [404, undefined, "agent-error", []],
])("status %i with Retry-After %s is %s after waits of %j", async ([status, retryAfter, code, waitsMs]) => {
  expect(await outcomeOf(new Retrying(), status, retryAfter)).toBe(code);
  expect(sleep.mock.calls.map(([ms]) => ms)).toEqual(waitsMs);
});

test("only three samples in a row that are turned away stop a system, and then for good", async () => {
  const retrying = new Retrying();
  const outcomes: string[] = [];
  for (const status of [401, 401, 200, 401, 429, 404, 401, 429, 503, 200])
    outcomes.push(await outcomeOf(retrying, status));
  expect(outcomes.indexOf("stopped")).toBe(8);
  expect(outcomes.at(-1)).toBe("stopped");
});

test("a wait that is cancelled ends with the reason for that", async () => {
  const stop = new AbortController();
  sleep.mockImplementation(async () => {
    stop.abort("cancelled");
    throw new Error("The operation was aborted");
  });
  expect(await outcomeOf(new Retrying(), 429, undefined, stop.signal)).toBe("cancelled");
});
