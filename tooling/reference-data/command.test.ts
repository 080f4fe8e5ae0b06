import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@openstbench/core/internal/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { referenceDataPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { serve } from "../testing/mock-hub.ts";
import { type DescribedSet, referenceDataCommand } from "./command.ts";

const setOf = (name: string, path: string, text: string): DescribedSet => ({
  name,
  what: `Invented ${name}`,
  licence: "CC0",
  repository: "owner/texts",
  commit: "c0ffee",
  files: [{ name: "en/text.txt", path, sha256: sha256(text) }],
  derive: (read) => ({ "loud.txt": read("en/text.txt").toUpperCase() }),
});
const SETS = [setOf("fables", "a/fox+crow #1.txt", "the fox"), setOf("songs", "b.txt", "la la")];
const [FABLE, SONG] = ["/owner/texts/c0ffee/a/fox%2Bcrow%20%231.txt", "/owner/texts/c0ffee/b.txt"];

async function mirror(files: Record<string, string> = { [FABLE]: "the fox", [SONG]: "la la" }) {
  const folder = folderWith();
  const asked: string[] = [];
  const { url, server } = await serve((request, response) => {
    asked.push(request.url!);
    response.writeHead(request.url! in files ? 200 : 404).end(files[request.url!]);
  });
  async function run(...args: string[]) {
    const lines: string[] = [];
    const output = { log: (line: string) => lines.push(line), error: (line: string) => lines.push(line) };
    const status = await referenceDataCommand(["--from", `${url}/`, ...args], { sets: SETS, folder, output });
    return { status, printed: lines.join("\n"), asked: asked.splice(0) };
  }
  const onDisk = () =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, encoding: "utf8" })
        .filter((name) => name.includes("."))
        .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name), "utf8")]),
    );
  return { folder, server, run, onDisk };
}

const SONGS = { "songs/en/text.txt": "la la", "songs/loud.txt": "LA LA" };
const ALL = { "fables/en/text.txt": "the fox", "fables/loud.txt": "THE FOX", ...SONGS };

test("fetches and derives every set, states its origin and licence, and asks for nothing a second time", async () => {
  const { run, onDisk } = await mirror();
  const first = await run();
  expect(first).toMatchObject({ status: 0, asked: [FABLE, SONG] });
  expect(first.printed).toContain("From github.com/owner/texts at c0ffee\n  Licence: CC0\n  Files written: 2");
  expect(onDisk()).toEqual(ALL);
  expect(await run()).toMatchObject({ status: 0, asked: [], printed: expect.not.stringContaining("written") });
});

test("mends what was changed on disk, and only that", async () => {
  const { folder, run, onDisk } = await mirror();
  await run();
  for (const name of ["fables/en/text.txt", "songs/loud.txt"]) writeFileSync(join(folder, name), "changed");
  expect(await run()).toMatchObject({ status: 0, asked: [FABLE] });
  expect(onDisk()).toEqual(ALL);
});

test.for([
  { fault: "corrupt", files: { [FABLE]: "the wolf" }, told: `has the SHA-256 ${sha256("the wolf")} and not` },
  { fault: "missing", files: {}, told: "answered with status 404" },
])("a $fault file is named and not kept, and the other sets are fetched", async ({ files, told }) => {
  const { run, onDisk } = await mirror({ ...files, [SONG]: "la la" });
  const { status, printed } = await run();
  expect(status).toBe(1);
  for (const part of ["en/text.txt: http", `${FABLE} ${told}`, "--from", ": fables"]) expect(printed).toContain(part);
  expect(onDisk()).toEqual(SONGS);
});

test("a connection that breaks is told with its remedy", async () => {
  const { server, run, onDisk } = await mirror();
  server.on("connection", (socket) => socket.destroy());
  const printed = expect.stringMatching(/b\.txt could not be fetched \(.+\)\.\n {2}Check the network/);
  expect(await run("songs")).toMatchObject({ status: 1, printed });
  expect(onDisk()).toEqual({});
});

test("fetches only the sets that are named, and refuses a wrong word before any request", async () => {
  const { run } = await mirror();
  for (const args of [["poems"], ["--form"], ["--from", "a-folder"]]) {
    const printed = expect.stringContaining("Sets: fables, songs");
    expect(await run(...args)).toMatchObject({ status: 2, asked: [], printed });
  }
  expect(await run("songs")).toMatchObject({ status: 0, asked: [SONG] });
});

test("the data is looked for in the work folder, and a missing file's error names the command", () => {
  const work = folderWith({ "reference-data/data/songs/loud.txt": "LA LA" });
  vi.stubEnv("OPENSTBENCH_WORK", work).stubEnv("OPENSTBENCH_DATA", undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(readFileSync(referenceDataPath("data/songs/loud.txt"), "utf8")).toBe("LA LA");
  expect(() => referenceDataPath("data/fables")).toThrow("pnpm reference-data");
});
