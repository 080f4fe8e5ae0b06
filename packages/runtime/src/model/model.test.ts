import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import type { ProgressEvent } from "@openstbench/core";
import type { ModelOptions } from "@openstbench/core/internal";
import { sha256 } from "@openstbench/core/internal/node";
import { describe, expect, test, vi } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { MOCK_COMMIT, mockHub, serve } from "../../../../tooling/testing/mock-hub.ts";
import {
  DIGEST,
  isWhole,
  repositoryIn,
  TOY,
  toyHub,
  WEIGHTS,
  weightsOf,
} from "../../../../tooling/testing/toy-model.ts";
import { scratchFolder } from "../folders.ts";
import { fetchKnownClip } from "../speech/known-answers.ts";
import { modelCard } from "./card.ts";
import { locateModel } from "./definition.ts";
import { digestOf } from "./digest.ts";
import { modelMeasurement } from "./measurement.ts";
import type { ModelSource } from "./source.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: () => new Promise((done) => setTimeout(done, 1)) }));

describe("a download", () => {
  test("lands in the layout of Python's cache, and is not repeated", async () => {
    const { home, requests } = await toyHub();
    const file = await weightsOf();
    expect(file).toBe(repositoryIn(home, "snapshots", MOCK_COMMIT, "model.bin"));
    expect(sha256(readFileSync(repositoryIn(home, "blobs", DIGEST)))).toBe(DIGEST);
    expect(statSync(file).ino).toBe(statSync(repositoryIn(home, "blobs", DIGEST)).ino);
    expect(readFileSync(repositoryIn(home, "refs/main"), "utf8")).toBe(MOCK_COMMIT);
    requests.length = 0;
    expect(await weightsOf({ model: "small" })).toBe(file);
    expect(requests).toEqual([]);
  });

  test("asks only once for an optional file that is missing, even as its first request", async () => {
    const { home, requests } = await toyHub();
    const locate: typeof TOY.locate = async (source) => {
      await source.optional("first.json");
      return TOY.locate(source);
    };
    await locateModel({ ...TOY, locate });
    requests.length = 0;
    await locateModel({ ...TOY, locate });
    expect(requests).toEqual([]);
    expect(readdirSync(repositoryIn(home, ".no_exist", MOCK_COMMIT))).toEqual(["extras.json", "first.json"]);
  });

  test("shows the licence before the first byte, and its progress", async () => {
    const { requests } = await toyHub();
    const events: (ProgressEvent & { requests: number })[] = [];
    await weightsOf({ onProgress: (event) => events.push({ ...event, requests: requests.length }) });
    expect(events[0]).toMatchObject({ note: expect.stringContaining("CC-BY-NC-4.0"), requests: 0 });
    expect(events.at(-1)).toMatchObject({ done: WEIGHTS.length, total: WEIGHTS.length, unit: "bytes" });
  });

  test("goes on from where the connection dropped", async () => {
    const { requests } = await toyHub({ dropAfter: 40_000 });
    expect(await isWhole()).toBe(true);
    const ranges = requests.filter(({ line }) => line.startsWith("GET storage")).map(({ range }) => range);
    expect(ranges.length).toBeGreaterThanOrEqual(5);
    expect(ranges.at(-1)).toMatch(/^bytes=1\d{5}-$/);
  });

  test("that keeps being cut off takes no final name, and the next run completes it", async () => {
    const { home, behaviour } = await toyHub({ dropAfter: 40_000, ignoresRange: true });
    await expect(weightsOf()).rejects.toThrow(/model\.bin could not be fetched.*\n.*goes on where it stopped/);
    expect(existsSync(repositoryIn(home, "blobs", DIGEST))).toBe(false);
    behaviour.dropAfter = undefined;
    expect(await isWhole()).toBe(true);
  });

  test.for([100, WEIGHTS.length, WEIGHTS.length + 1])(
    "starts over if the %i bytes left from before are wrong",
    async (length) => {
      const { home } = await toyHub();
      mkdirSync(repositoryIn(home, "blobs"), { recursive: true });
      writeFileSync(repositoryIn(home, "blobs", `${DIGEST}.incomplete`), Buffer.alloc(length));
      expect(await isWhole()).toBe(true);
    },
  );

  test("with the wrong digest is discarded", async () => {
    const { home } = await toyHub({ corrupts: true });
    await expect(weightsOf()).rejects.toThrow("wrong size or digest");
    expect(readdirSync(repositoryIn(home, "blobs"))).toEqual([]);
  });

  test("that was damaged on disk is refused, and fetched anew once it is deleted", async () => {
    await toyHub();
    const file = await weightsOf();
    writeFileSync(file, Buffer.alloc(WEIGHTS.length));
    await expect((await locateModel(TOY)).identify()).rejects.toThrow(`${file}: the file has changed`);
    rmSync(file);
    expect(await isWhole()).toBe(true);
  });

  test("is made once when several ask at the same time", async () => {
    const { requests } = await toyHub();
    expect(await Promise.all([isWhole(), isWhole(), isWhole()])).toEqual([true, true, true]);
    expect(requests.filter(({ line }) => line.startsWith("GET storage"))).toHaveLength(1);
  });

  test("takes over the lock of a process that died", async () => {
    const { home } = await toyHub();
    const lock = repositoryIn(home, "blobs", `${DIGEST}.lock`);
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, 0, 0);
    expect(await isWhole()).toBe(true);
  });

  test("stops when it is aborted", async () => {
    await toyHub();
    const controller = new AbortController();
    const onProgress = ({ done }: ProgressEvent) => done > 0 && controller.abort();
    await expect(weightsOf({ signal: controller.signal, onProgress })).rejects.toMatchObject({ name: "AbortError" });
  });

  test("goes through the environment's proxy", async () => {
    const hub = await toyHub();
    const ports = [hub.url, hub.storageUrl].map((url) => new URL(url).port);
    const tunnelled = new Set<string>();
    const proxy = await serve();
    proxy.server.on("connect", (request, socket) => {
      const port = ports.find((known) => request.url === `127.0.0.1:${known}`)!;
      tunnelled.add(port);
      const upstream = connect(Number(port), "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
      for (const end of [socket, upstream]) end.on("error", () => {});
      socket.pipe(upstream).pipe(socket);
    });
    vi.stubEnv("HTTP_PROXY", proxy.url);
    expect(await isWhole()).toBe(true);
    expect([...tunnelled]).toEqual(ports);
  });

  test("of shards follows their index, which may not point outside", async () => {
    const index = (...names: string[]) => JSON.stringify({ weight_map: { ...names } });
    const shards = { "acme/toy/config.json": "{}", "acme/toy/1.bin": "one", "acme/toy/2.bin": "two" };
    await mockHub({ ...shards, "acme/toy/model.bin.index.json": index("2.bin", "1.bin", "2.bin") });
    expect((await locateModel(TOY)).files.weights.map((file) => readFileSync(file, "utf8"))).toEqual(["one", "two"]);
    await mockHub({ ...shards, "acme/toy/model.bin.index.json": index("../1.bin") });
    await expect(weightsOf()).rejects.toThrow("does not list shards");
  });

  test("of a pinned file is checked against its digest", async () => {
    const { storageUrl, home } = await toyHub();
    const pinned = (digest: string) => {
      const file = { name: "toy.pt", url: `${storageUrl}/acme/toy/model.bin`, sha256: digest, bytes: WEIGHTS.length };
      return locateModel({
        ...TOY,
        defaultModel: "toy",
        aliases: { toy: file },
        locate: (source) => source.weights(),
        load: async () => ({ close: async () => {} }),
      });
    };
    await expect(pinned(sha256("other"))).rejects.toThrow("wrong size or digest");
    expect((await pinned(DIGEST)).files).toEqual([join(home, "assets/openstbench", DIGEST, "toy.pt")]);
  });
});

describe("a model that cannot be had", () => {
  test("because it is gated says how to get it; the token goes to the Hub alone", async () => {
    const { url, requests } = await toyHub({ token: "secret" });
    await expect(weightsOf()).rejects.toThrow(`accept its terms at ${url}/acme/toy, then set HF_TOKEN`);
    vi.stubEnv("HF_TOKEN", "another");
    await expect(weightsOf()).rejects.toThrow('gated; the Hub says "You are not in the authorized list."');
    vi.stubEnv("HF_TOKEN", "secret");
    expect(await isWhole()).toBe(true);
    expect(requests.filter(({ line }) => line.includes("storage"))).toMatchObject([{ authorization: undefined }]);
  });

  test("because there is no such repository", async () => {
    await toyHub();
    await expect(weightsOf({ model: "acme/typo" })).rejects.toThrow(
      /acme\/typo could not be downloaded.*\n {2}Check the name/,
    );
  });

  test("offline makes no request, and its card knows", async () => {
    const { requests } = await toyHub();
    const card = modelCard(TOY);
    expect(await card.isLocal()).toBe(false);
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    await expect(card.pull()).rejects.toThrow("HF_HUB_OFFLINE forbids a download");
    expect(requests).toEqual([]);
    vi.stubEnv("HF_HUB_OFFLINE", "0");
    await card.pull();
    expect(await card.isLocal()).toBe(true);
  });
});

describe("a file of a second repository", () => {
  const borrowing = { ...TOY, locate: (source: ModelSource) => source.borrowed("acme/words", "words.txt") };
  const wordsOf = async (model?: string) => {
    const { files } = await locateModel({ ...borrowing, load: async () => ({ close: async () => {} }) }, { model });
    return readFileSync(files, "utf8");
  };

  test("gives way to one in the user's folder, but not to one that another tool left in the cache", async () => {
    const { home } = await mockHub({ "acme/words/words.txt": "published" });
    expect(await wordsOf(folderWith({ "words.txt": "own" }))).toBe("own");
    mkdirSync(repositoryIn(home, "snapshots", MOCK_COMMIT), { recursive: true });
    writeFileSync(repositoryIn(home, "snapshots", MOCK_COMMIT, "words.txt"), "stray");
    expect(await wordsOf(`acme/toy@${MOCK_COMMIT}`)).toBe("published");
  });

  test("that cannot be had says where to put it", async () => {
    await toyHub();
    const folder = folderWith();
    await expect(wordsOf(folder)).rejects.toThrow(`Put the words.txt of acme/words in ${folder}.`);
  });
});

test("a clip with a known answer can be put where its error says", async () => {
  const { home, url } = await toyHub();
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  const [clip, place] = [{ url: `${url}/a.wav`, sha256: DIGEST }, join(home, "assets/openstbench", DIGEST, "a.wav")];
  await expect(fetchKnownClip(clip, {})).rejects.toThrow(`save ${clip.url} as ${place}.`);
  mkdirSync(dirname(place), { recursive: true });
  writeFileSync(place, WEIGHTS);
  expect(await fetchKnownClip(clip, {})).toBe(place);
});

describe("a user's own model", () => {
  const own = () => folderWith({ "config.json": "{}", "model.bin": WEIGHTS, "checkpoints/tuned.pt": "tuned" });

  test("is its folder or its checkpoint, and is signed by content alone", async () => {
    const [first, second] = [own(), own()];
    const identity = async (model: string) => (await locateModel(TOY, { model })).identify();
    expect(await identity(first)).toMatchObject({ model: "local", sha256: DIGEST.slice(0, 16) });
    expect(await identity(join(second, "model.bin"))).toEqual(await identity(first));
    expect(await identity(join(first, "checkpoints/tuned.pt"))).toMatchObject({ sha256: sha256("tuned").slice(0, 16) });
    writeFileSync(join(second, "config.json"), '{"heads": 2}');
    expect(await identity(second)).not.toEqual(await identity(first));
  });

  test.for([
    "./missing",
    "/no/such/folder",
    "~/no-such-model",
    "acme/model.ckpt",
    "packages/typo",
    "a/b/c",
    "smal",
    "",
  ])('mistyped as "%s" is a usage error, and is never looked for online', async (model) => {
    const { requests } = await toyHub();
    await expect(weightsOf({ model })).rejects.toMatchObject({ name: "OptionError" });
    expect(requests).toEqual([]);
  });

  test.for([{ device: "tpu" }, { threads: 0 }, { threads: 1.5 }, { precision: "int8" }])(
    "refuses %j",
    async (settings) => {
      await expect(weightsOf({ model: own(), ...(settings as ModelOptions) })).rejects.toMatchObject({
        name: "OptionError",
      });
    },
  );

  test("has its digest remembered until it changes", async () => {
    const file = realpathSync(join(folderWith({ big: Buffer.alloc(2 ** 22 + 5, 1) }), "big"));
    const digest = await digestOf(file);
    expect(digest).toBe(sha256(readFileSync(file)));
    const notes = readdirSync(scratchFolder("digests")).map((name) => join(scratchFolder("digests"), name));
    writeFileSync(notes.find((note) => readFileSync(note, "utf8") === digest)!, sha256("planted"));
    expect(await digestOf(file)).toBe(sha256("planted"));
    writeFileSync(file, Buffer.alloc(2 ** 22 + 5, 2));
    expect(await digestOf(file)).toBe(sha256(readFileSync(file)));
  });
});

test("a measurement fetches for its signature, loads once to measure, and loads again after closing", async () => {
  const { requests } = await toyHub();
  const log: string[] = [];
  const load = async () => {
    log.push("load");
    return { close: async () => void log.push("close") };
  };
  const use = {
    id: "toy",
    needs: [],
    batchSize: 4,
    revision: 2,
    fields: { mode: "a" },
    measure: async () => [{ stats: 1 }],
  };
  const measurement = modelMeasurement({ ...TOY, load }, {}, use);
  await measurement.check();
  expect(requests).toEqual([]);
  const model = `model:acme/toy|sha256:${DIGEST.slice(0, 16)}|config:${sha256("{}").slice(0, 8)}`;
  expect(await measurement.signature()).toBe(`toy|${model}|precision:float32|mode:a|rev:2`);
  expect(log).toEqual([]);
  await Promise.all([measurement.measure([{ id: "1" }]), measurement.measure([{ id: "2" }])]);
  await measurement.close();
  await measurement.measure([{ id: "3" }]);
  expect(log).toEqual(["load", "close", "load"]);
});
