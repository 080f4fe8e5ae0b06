import { existsSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { MOCK_COMMIT } from "../../../../tooling/testing/mock-hub.ts";
import { DIGEST, largeDownloads, repositoryIn, TOY, toyHub, weightsOf } from "../../../../tooling/testing/toy-model.ts";
import { modelCard } from "./card.ts";
import { locateModel } from "./definition.ts";

const PIN = "a".repeat(40);
const PINNED = { ...TOY, pins: { "acme/toy": PIN, "acme/twin": PIN } };
const BORROWING: typeof TOY = {
  ...PINNED,
  locate: async (source) => ({
    ...(await TOY.locate(source)),
    config: await source.borrowed("acme/twin", "config.json"),
  }),
};
const RETRAINED = { changedOnMain: { "acme/toy/model.bin": Buffer.alloc(2000) } };

const commitOf = async (model?: string) => (await locateModel(PINNED, { model })).commit;

test.for([undefined, "small", "acme/toy"])(
  "the model %s has its pinned weights after main has moved",
  async (model) => {
    await toyHub(RETRAINED);
    const identity = await (await locateModel(PINNED, { model })).identify();
    expect(identity).toMatchObject({ model: "acme/toy", sha256: DIGEST.slice(0, 16) });
  },
);

test("a pin changes no signature of the same files", async () => {
  await toyHub();
  const unpinned = await (await locateModel(TOY)).identify();
  await toyHub();
  expect(await (await locateModel(PINNED)).identify()).toEqual(unpinned);
});

test("a borrowed repository is pinned too, unless the model is named with @main", async () => {
  await toyHub();
  expect((await locateModel(BORROWING)).files.config).toContain(`twin/snapshots/${PIN}`);
  await toyHub();
  expect((await locateModel(BORROWING, { model: "acme/toy@main" })).files.config).toContain(MOCK_COMMIT);
});

test("a named revision wins, and one that does not exist is an error", async () => {
  await toyHub();
  expect(await commitOf("acme/toy@main")).toBe(MOCK_COMMIT);
  expect(await commitOf(`acme/toy@${"b".repeat(40)}`)).toBe("b".repeat(40));
  await expect(commitOf("acme/toy@v9")).rejects.toThrow("the server has no revision v9");
});

test("a pin on disk stands for main, for Python and for a program that names it, with no request", async () => {
  const { home, requests } = await toyHub(RETRAINED);
  const ref = () => readFileSync(repositoryIn(home, "refs/main"), "utf8");
  expect([await commitOf(), ref()]).toEqual([PIN, PIN]);
  requests.length = 0;
  expect([await commitOf("acme/toy@main"), requests]).toEqual([PIN, []]);
  expect([await commitOf(`acme/toy@${MOCK_COMMIT}`), await commitOf()]).toEqual([MOCK_COMMIT, PIN]);
});

describe("a copy of main at another commit", () => {
  test("is used with no request, and the user is told once how to get the pinned one", async () => {
    const { home, requests } = await toyHub();
    await weightsOf();
    requests.length = 0;
    const notes: unknown[] = [];
    for (const offline of ["0", "1"]) {
      vi.stubEnv("HF_HUB_OFFLINE", offline);
      const { commit } = await locateModel(PINNED, { onProgress: ({ note }) => notes.push(note) });
      expect(commit).toBe(MOCK_COMMIT);
    }
    expect(requests).toEqual([]);
    expect(notes).toEqual([expect.stringContaining(`name acme/toy@${PIN}`)]);
    expect(await modelCard(PINNED).revisions!()).toEqual({ pinned: PIN, onDisk: MOCK_COMMIT });

    vi.stubEnv("HF_HUB_OFFLINE", "0");
    await commitOf(`acme/toy@${PIN}`);
    expect([await commitOf(), largeDownloads(requests)]).toEqual([PIN, 0]);
    expect(readFileSync(repositoryIn(home, "refs/main"), "utf8")).toBe(MOCK_COMMIT);
  });

  test("that lacks the weights gives way to the pin", async () => {
    await toyHub();
    rmSync(await weightsOf());
    const { paths } = await locateModel(PINNED);
    expect(paths).toEqual([expect.stringContaining(PIN), expect.stringContaining(PIN)]);
  });

  test("wins over a copy at the pin that lacks them", async () => {
    await toyHub();
    await weightsOf();
    rmSync(await weightsOf({ model: `acme/toy@${PIN}` }));
    const { paths } = await locateModel(PINNED);
    expect(paths).toEqual([expect.stringContaining(MOCK_COMMIT), expect.stringContaining(MOCK_COMMIT)]);
  });
});

describe("a mirror that serves only main", () => {
  test("will do where that is the pinned commit", async () => {
    const { requests } = await toyHub({ servesOnlyMain: true, main: PIN });
    expect(await commitOf()).toBe(PIN);
    requests.length = 0;
    await commitOf();
    expect(requests).toEqual([]);
  });

  test("at another commit is taken only when the user says so, and leaves no false note", async () => {
    const { home } = await toyHub({ servesOnlyMain: true });
    const locate: typeof TOY.locate = (source) => source.optional("config.json").then(() => TOY.locate(source));
    await expect(locateModel({ ...PINNED, locate })).rejects.toThrow("name acme/toy@main");
    await expect(commitOf(`acme/toy@${PIN}`)).rejects.toThrow("name acme/toy@main");
    expect(existsSync(repositoryIn(home))).toBe(false);
    await commitOf("acme/toy@main");
    expect(await commitOf()).toBe(MOCK_COMMIT);
  });
});
