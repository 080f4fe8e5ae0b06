import { setTimeout } from "node:timers/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { serve } from "../../../../tooling/testing/mock-hub.ts";
import { isWhole, toyHub, weightsOf } from "../../../../tooling/testing/toy-model.ts";

vi.mock("node:timers/promises", { spy: true });
const sleep = vi.mocked(setTimeout);
beforeEach(() => void sleep.mockReset().mockResolvedValue(undefined));

const waitsSeconds = () => sleep.mock.calls.map(([ms]) => ms! / 1000);
const limited = (headers: Record<string, string>) => ({ status: 429, headers });
const usedUp = (seconds: number) => ({ ratelimit: `"resolvers";r=0;t=${seconds}` });

// The waits are those of huggingface_hub's `http_backoff`, which reads no date.
test.for([
  { busy: [limited({ "retry-after": "7" })], waits: [8] },
  { busy: [limited({ ...usedUp(55), "retry-after": "7" })], waits: [56] },
  { busy: [limited({ ratelimit: '"resolvers";r=10;t=55' })], waits: [1] },
  { busy: [{ status: 503, headers: { ...usedUp(55), "retry-after": "3" } }], waits: [4] },
  { busy: [limited({ "retry-after": "soon" }), limited({ "retry-after": "-5" })], waits: [1, 2] },
  { busy: [408, 429, 500, 502, 504].map((status) => ({ status })), waits: [1, 2, 4, 8, 8] },
])("a busy Hub is waited for: $waits s", async ({ busy, waits }) => {
  await toyHub({ busy });
  expect(await isWhole()).toBe(true);
  expect(waitsSeconds()).toEqual(waits);
});

test("a date is waited for, in the middle of a download too, and the user is told", async () => {
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.UTC(2027, 0, 1));
  await toyHub({ storageBusy: [limited({ "retry-after": "Fri, 01 Jan 2027 00:01:30 GMT" })] });
  const notes: unknown[] = [];
  await weightsOf({ onProgress: ({ note }) => notes.push(note) }).finally(() => now.mockRestore());
  expect(waitsSeconds()).toEqual([91]);
  expect(notes).toContainEqual(
    expect.stringMatching(/^Waiting 91 s to ask again for .*model\.bin .*too many requests/),
  );
});

test.for([
  { busy: [limited({ "retry-after": "3600" })], waits: [], problem: "3601 s would pass the limit of 600 s" },
  { busy: [limited(usedUp(300)), limited(usedUp(300))], waits: [301], problem: "301 s would pass the limit" },
  { busy: Array(6).fill(limited({})), waits: [1, 2, 4, 8, 8], problem: "too many requests" },
])("it gives up after $waits s, with a remedy", async ({ busy, waits, problem }) => {
  await toyHub({ busy });
  await expect(weightsOf()).rejects.toThrow(new RegExp(`${problem}.*\\n  Run again later.*set HF_TOKEN`));
  expect(waitsSeconds()).toEqual(waits);
});

test("a server that gives no answer is given up sooner", async () => {
  await toyHub();
  vi.stubEnv("HF_ENDPOINT", (await serve(({ socket }) => socket.destroy())).url);
  await expect(weightsOf()).rejects.toThrow("Check the network");
  expect(waitsSeconds()).toEqual([1, 2, 4]);
});

test("a wait ends at once when it is aborted, with the signal's reason", async () => {
  sleep.mockReset(); // The real timer, whose wait is longer than the test may take.
  await toyHub({ busy: [limited(usedUp(500))] });
  const [controller, reason] = [new AbortController(), new Error("enough")];
  const onProgress = ({ note = "" }) => note.startsWith("Waiting") && setImmediate(() => controller.abort(reason));
  await expect(weightsOf({ signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect(waitsSeconds()).toEqual([501]);
});
