import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import type { ModelDefinition } from "./definition.ts";
import { lazy } from "./lazy.ts";
import { leasedModel } from "./leased.ts";
import { modelMeasurement } from "./measurement.ts";

type Toy = { read(): Promise<string>; close(): Promise<void> };

/** A model whose answer is the text of its checkpoint, for as long as it is open. */
function toyModel(overrides: Partial<ModelDefinition<string[], Toy>> = {}) {
  const model = join(folderWith({ "model.bin": "first" }), "model.bin");
  const log: string[] = [];
  const definition: ModelDefinition<string[], Toy> = {
    role: "toy",
    label: "Toy",
    downloadBytes: 0,
    licence: "MIT",
    ownOptions: [],
    locate: (source) => source.weights(),
    ...overrides,
    async load([file]) {
      let text = readFileSync(file!, "utf8");
      log.push("load");
      return {
        read: () => setImmediate().then(() => text),
        async close() {
          text = "closed";
          log.push("close");
        },
      };
    },
  };
  return { model, log, definition, hold: (settings = {}) => leasedModel(definition, { model, ...settings }) };
}

const read = (toy: Toy) => toy.read();

test("equal settings share one copy until the last holder closes; other settings get their own", async () => {
  const { hold, log } = toyModel();
  const [german, french, oneThread] = [hold({ targetLang: "de" }), hold({ targetLang: "fr" }), hold({ threads: 1 })];
  await Promise.all([german.use({}, read), french.use({}, read)]);
  await german.close();
  expect([await french.use({}, read), log]).toEqual(["first", ["load"]]);
  await oneThread.use({}, read);
  await Promise.all([french.close(), oneThread.close()]);
  expect(log).toEqual(["load", "load", "close", "close"]);
});

test("`await using` releases a measurement's model when its block throws, but a copy calls its own `close`", async () => {
  const { definition, model, log } = toyModel();
  const made = modelMeasurement(
    definition,
    { model },
    { id: "toy", needs: [], batchSize: 1, revision: 1, measure: async () => [] },
  );
  async function work() {
    await using measurement = made;
    await measurement.measure([{ id: "1" }]);
    {
      await using _borrowed = { ...measurement, close: undefined };
    }
    throw new Error(log.join());
  }
  await expect(work()).rejects.toThrow(/^load$/);
  expect(log).toEqual(["load", "close"]);
});

test("closing waits for the calls that came before it", async () => {
  const { hold, log } = toyModel();
  const held = hold();
  const answers = await Promise.all([held.use({}, read), held.use({}, read), held.close()]);
  expect([answers, log]).toEqual([
    ["first", "first", undefined],
    ["load", "close"],
  ]);
});

test("a checkpoint that was saved again is loaded again, although the old one is still held", async () => {
  const { hold, model } = toyModel();
  const [before, after] = [hold(), hold()];
  await before.use({}, read);
  writeFileSync(model, "second");
  expect([await after.use({}, read), await before.use({}, read)]).toEqual(["second", "first"]);
});

test("one caller's abort does not fail another who waits for the same files", async () => {
  const held = toyModel().hold();
  const controller = new AbortController();
  const calls = [held.use({ signal: controller.signal }, read), held.use({}, read)];
  controller.abort();
  expect(await Promise.allSettled(calls)).toMatchObject([{ status: "rejected" }, { value: "first" }]);
});

test("a definition that lists no options takes any, and so is never shared", async () => {
  expect(() => toyModel().hold({ layers: 2 })).toThrow('Toy has no option "layers"');
  const { hold, log } = toyModel({ ownOptions: undefined });
  await Promise.all([hold({ layers: 2 }).use({}, read), hold({ layers: 3 }).use({}, read)]);
  expect(log).toEqual(["load", "load"]);
});

test("a context's other members are not taken for options", async () => {
  const context = { onProgress() {}, jobId: 7 };
  expect(await toyModel().hold().use(context, read)).toBe("first");
});

test("closing does not wait for a download that only a signature asked for", async () => {
  const held = toyModel({ locate: () => new Promise(() => {}) }).hold();
  void held.locate();
  expect(await Promise.race([held.close(), setImmediate("still waiting")])).toBeUndefined();
});

test("the failure of work that was taken does not discard the work that replaced it", async () => {
  const results = [setImmediate().then(() => Promise.reject(new Error("failed"))), Promise.resolve("second")];
  const value = lazy(() => results.shift()!);
  await Promise.allSettled([value.get(), value.take(), value.get()]);
  expect(await value.take()).toBe("second");
});
