import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { MOCK_COMMIT } from "../../../../tooling/testing/mock-hub.ts";
import {
  DIGEST,
  isWhole,
  largeDownloads,
  repositoryIn,
  TOY,
  toyHub,
  WEIGHTS,
  weightsOf,
} from "../../../../tooling/testing/toy-model.ts";
import { locateModel } from "./definition.ts";
import recorded from "./vectors/python-caches.json" with { type: "json" };

type Entry = { readonly link?: string; readonly text?: string; readonly weights?: boolean };

const DAMAGE = Buffer.alloc(WEIGHTS.length);
const identity = async (model?: string) => (await locateModel(TOY, { model })).identify();

/** The toy as `snapshot_download` leaves it, and its twin as `hf_hub_download` does. */
async function hubAfterPython(kind: keyof typeof recorded.caches) {
  const hub = await toyHub();
  for (const [name, { link, text }] of Object.entries<Entry>(recorded.caches[kind])) {
    const path = join(hub.home, "hub", name);
    mkdirSync(dirname(path), { recursive: true });
    if (link) symlinkSync(link, path);
    else writeFileSync(path, text ?? WEIGHTS);
  }
  return hub;
}

describe.for(["links", "no links"] as const)(`a cache of ${recorded.source}, with %s,`, (kind) => {
  test("is used with no request, and signed with the true digest", async () => {
    const { requests } = await hubAfterPython(kind);
    expect(await identity()).toMatchObject({ model: "acme/toy", sha256: DIGEST.slice(0, 16) });
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect(await identity("acme/twin")).toMatchObject({ model: "acme/twin", sha256: DIGEST.slice(0, 16) });
    expect(requests).toEqual([]);
  });

  test("gives its bytes to another revision that has the same", async () => {
    const { requests } = await hubAfterPython(kind);
    expect(await isWhole({ model: `acme/toy@${"b".repeat(40)}` })).toBe(true);
    expect(await isWhole()).toBe(true);
    expect(largeDownloads(requests)).toBe(0);
  });

  test("has a damaged file refused, and fetched anew once it is deleted", async () => {
    await hubAfterPython(kind);
    const file = await weightsOf();
    writeFileSync(file, DAMAGE);
    await expect(identity()).rejects.toThrow(`${file}: the file has changed`);
    rmSync(file);
    expect(await identity()).toMatchObject({ sha256: DIGEST.slice(0, 16) });
  });
});

describe("a shared blob", () => {
  const sharedStore = (home: string) => readdirSync(join(home, "hub/blobs"), { recursive: true }).sort();

  test("is left as it is when one repository's file is repaired", async () => {
    const { home } = await hubAfterPython("links");
    const [file, before] = [await weightsOf(), sharedStore(home)];
    const blob = realpathSync(file);
    writeFileSync(blob, DAMAGE);
    rmSync(file);
    expect(await isWhole()).toBe(true);
    expect(readFileSync(blob).equals(DAMAGE)).toBe(true);
    expect(sharedStore(home)).toEqual(before);
    await expect(identity("acme/twin")).rejects.toThrow("the file has changed");
  });

  test("that is gone is made up for in the repository's own folder", async () => {
    const { home } = await hubAfterPython("links");
    const blob = realpathSync(await weightsOf());
    rmSync(blob);
    expect(realpathSync(await weightsOf())).toBe(realpathSync(repositoryIn(home, "blobs", DIGEST)));
    expect(await isWhole()).toBe(true);
    expect(existsSync(blob)).toBe(false);
  });
});

test.for([
  { typed: "xlm-roberta-large", ours: "FacebookAI/xlm-roberta-large", isFound: true },
  { typed: "unbabel--xcomet-xl", ours: "Unbabel/XCOMET-XL", isFound: true },
  { typed: "xlm-roberta-large", ours: "acme/xlm-roberta-large", isFound: false },
])("whether Python's models--$typed is $ours", async ({ typed, ours, isFound }) => {
  const { home } = await hubAfterPython("links");
  const folder = join(home, `hub/models--${typed}`);
  renameSync(repositoryIn(home), folder);
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  const found = await weightsOf({ model: ours }).catch(() => undefined);
  expect(found).toBe(isFound ? join(folder, "snapshots", MOCK_COMMIT, "model.bin") : undefined);
});
