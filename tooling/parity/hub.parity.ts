// The cache that we share with huggingface_hub, in both directions, with its real client.
import { execFile } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { sha256 } from "@openstbench/core/internal/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { WHISPER } from "../../packages/asr/src/whisper/definition.ts";
import { knownAnswers } from "../../packages/asr/src/whisper/known-answers.ts";
import { locateModel, modelCard } from "../../packages/runtime/src/internal.ts";
import { repositoryPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { folderWith } from "../testing/folders.ts";
import { hubFile } from "../testing/hub.ts";
import { mockHub } from "../testing/mock-hub.ts";
import { largeDownloads, toyHub, WEIGHTS } from "../testing/toy-model.ts";

const TINY = "openai/whisper-tiny";
const FILES = ["config.json", "model.safetensors"];
const PYTHON = pythonFor("hub");
const CARD = modelCard(WHISPER, knownAnswers);
const WITH_AND_WITHOUT_LINKS = [
  { links: "links", withoutLinks: "0" },
  { links: "no links", withoutLinks: "1" },
];

/** Not `askPython`, which would block the mock that this process serves. */
async function client(...calls: string[][]): Promise<unknown[]> {
  const script = repositoryPath("tooling/parity/hub.py");
  return JSON.parse((await promisify(execFile)(PYTHON, [script, JSON.stringify(calls)])).stdout);
}

function useEmptyCache(): void {
  vi.stubEnv("HF_HUB_CACHE", folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
}

async function expectTinyOffline(weights: string): Promise<void> {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  const identity = await (await locateModel(WHISPER, { model: "tiny" })).identify();
  expect(identity).toMatchObject({ model: TINY, sha256: sha256(readFileSync(weights)).slice(0, 16) });
  const checks = await CARD.verify({ model: "tiny" });
  expect(checks.length).toBeGreaterThan(0);
  expect(checks.filter(({ passed }) => !passed)).toEqual([]);
}

test("Whisper that Python fetched from the Hub transcribes offline", async () => {
  useEmptyCache();
  const [, weights] = await client(...FILES.map((file) => ["file", TINY, file]));
  await expectTinyOffline(String(weights));
});

test("Whisper that Python keeps as a shared blob is not fetched again, and transcribes offline", async () => {
  const served: Record<string, Buffer> = {};
  for (const file of FILES) served[`${TINY}/${file}`] = readFileSync(await hubFile(TINY, file));
  const { home, requests } = await mockHub(served, { main: WHISPER.pins![TINY] });
  const [snapshot] = await client(["snapshot", TINY]);
  const weights = join(String(snapshot), "model.safetensors");
  expect(realpathSync(weights)).toContain(join(realpathSync(home), "hub/blobs"));
  requests.length = 0;
  await CARD.pull({ model: "tiny" });
  expect(requests).toEqual([]);
  await expectTinyOffline(weights);
});

test.for(WITH_AND_WITHOUT_LINKS)("Whisper that we fetched at its pin, with $links, is Python's offline", async (it) => {
  useEmptyCache();
  vi.stubEnv("HF_HUB_DISABLE_SYMLINKS", it.withoutLinks);
  const { paths } = await locateModel(WHISPER, { model: "tiny" });
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  const [weights, snapshot, scan] = await client(["file", TINY, "model.safetensors"], ["snapshot", TINY], ["scan"]);
  expect(weights).toBe(paths[0]);
  expect(readdirSync(String(snapshot)).sort()).toEqual(FILES);
  expect(scan).toEqual({ warnings: [], files: { [TINY]: FILES } });
});

test("a download of ours that failed leaves nothing that Python calls corrupt", async () => {
  await mockHub({ [`${TINY}/config.json`]: "{}" }, { corrupts: true });
  await expect(CARD.pull({ model: "tiny" })).rejects.toThrow("wrong size or digest");
  expect(await client(["scan"])).toEqual([{ warnings: [], files: { [TINY]: [] } }]);
});

test("Python does not fetch again what we fetched", async () => {
  const { requests } = await toyHub();
  await hubFile("acme/toy", "model.bin");
  await client(["snapshot", "acme/toy"]);
  expect(largeDownloads(requests)).toBe(1);
});

test("the caches that the unit tests unpack are the ones that the client writes", async () => {
  const caches: Record<string, Record<string, object>> = {};
  for (const { links, withoutLinks } of WITH_AND_WITHOUT_LINKS) {
    const cache = join((await toyHub()).home, "hub");
    vi.stubEnv("HF_HUB_DISABLE_SYMLINKS", withoutLinks);
    await client(["snapshot", "acme/toy"], ["file", "acme/twin", "config.json"], ["file", "acme/twin", "model.bin"]);
    rmSync(join(cache, "CACHEDIR.TAG"), { force: true }); // Its text is not ours to keep.
    const names = readdirSync(cache, { recursive: true, encoding: "utf8" }).sort();
    const entries = names.flatMap((name): [string, object][] => {
      const [path, stats] = [join(cache, name), lstatSync(join(cache, name))];
      if (stats.isDirectory()) return [];
      if (stats.isSymbolicLink()) return [[name, { link: readlinkSync(path) }]];
      const content = readFileSync(path);
      return [[name, content.equals(WEIGHTS) ? { weights: true } : { text: String(content) }]];
    });
    caches[links] = Object.fromEntries(entries);
  }
  const recording = JSON.stringify({ source: "huggingface_hub 2.8.0, by hub.parity.ts", caches }, null, 1);
  await expect(`${recording}\n`).toMatchFileSnapshot("../../packages/runtime/src/model/vectors/python-caches.json");
});
