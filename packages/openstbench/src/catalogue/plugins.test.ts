import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { score } from "../score.ts";
import { acceptorOf } from "./allow.ts";

// As if a later release had added this built-in.
vi.mock("@openstbench/ter/definitions", async (original) => {
  const { definitions } = await original<typeof import("@openstbench/ter/definitions")>();
  return { definitions: definitions.map((definition) => ({ ...definition, reserved: undefined })) };
});

const EXAMPLE = repositoryPath("examples/compose/known-words.js");
const FILES = { "out.txt": "the cat sat a\nno cat\n", "ref.txt": "a b\nc d\n", "words.txt": "the cat a" };
const SCORE = ["score", "--hypothesis", "out.txt", "--reference", "ref.txt", "--plugin", EXAMPLE];

/** A definition whose signature shows the settings that it was made with. */
const echoing = (members: string) => `export default [{ meaning: "Echo", range: "0", chosen: "by-default", id: "echo",
  make(settings) {
    return { id: this.id, label: "Echo", dimension: "speech", better: "lower", needs: [], reads: [], aggregate: () => 0,
      signature: async () => JSON.stringify(settings), measure: async (all) => all.map(() => ({ stats: 0 })) };
  }, ${members} }];`;

describe("a plugin with a model role", () => {
  test("runs once its model is named, takes its options, and is tested again from a stored run", async () => {
    const cwd = folderWith(FILES);
    const scoreOf = async (...args: string[]) => (await resultOfCli(args, { cwd })).systems[0]!.scores["known-words"];
    expect(await scoreOf(...SCORE)).toBeUndefined();
    const withModel = [...SCORE, "--model", "lexicon=words.txt"];
    expect(await scoreOf(...withModel)).toMatchObject({ value: (3 / 4 + 1 / 2) / 2 });
    const longWords = { value: expect.closeTo((2 / 3 + 1) / 2, 12) };
    expect(await scoreOf(...withModel, "--set", "known-words.shortest=3", "--out", "run")).toMatchObject(longWords);
    const again = await resultOfCli(["report", "run", "--seed", "1", "--plugin", EXAMPLE], { cwd });
    expect(again).toMatchObject({ systems: [{ scores: { "known-words": longWords } }] });
    expect(again.warnings.map(({ code }) => code)).not.toContain("metric-not-loaded");
  });

  test("is given --device, --threads and its own precision", async () => {
    const cwd = folderWith({ ...FILES, "echo.mjs": echoing('model: { role: "mine" }') });
    const flags = "--plugin echo.mjs --metrics echo --model mine=m --device cuda --threads 3 --precision mine=int8";
    const { systems } = await resultOfCli(["score", "--hypothesis", "out.txt", ...flags.split(" ")], { cwd });
    const settings = { model: "m", device: "cuda", threads: 3, precision: "int8" };
    expect(JSON.parse(systems[0]!.scores.echo!.signature!)).toEqual(settings);
  });

  test("is merged from shards, and gated by a requirement and by a stored run", async () => {
    const cwd = folderWith({ ...FILES, "worse.txt": "x y\nx y\n" });
    const flags = ["--plugin", EXAMPLE, "--model", "lexicon=words.txt", "--metrics", "known-words"];
    const statusOf = async (...args: string[]) => (await runCli(args, { cwd })).status;
    for (const part of "12")
      await statusOf("score", "--hypothesis", "out.txt", ...flags, "--shard", `${part}/2`, "--out", part);
    const merge = ["merge", "1", "2", "--plugin", EXAMPLE, "--out", "run", "--require", "known_words>0.6"];
    expect((await resultOfCli(merge, { cwd })).systems[0]!.scores["known-words"]!.value).toBe((3 / 4 + 1 / 2) / 2);
    expect(await statusOf("score", "--hypothesis", "worse.txt", ...flags, "--not-worse-than", "run")).toBe(1);
  });

  test("is listed by models and by metrics", async () => {
    const run = async (...args: string[]) =>
      (await runCli([...args, "--plugin", EXAMPLE], { cwd: folderWith(FILES) })).stdout;
    expect(await run("models", "list")).toMatch(/\nlexicon +\(give one with --model\) .* no /);
    expect(await run("models", "list", "--model", "lexicon=words.txt")).toMatch(/\nlexicon +words.txt +yes\n/);
    expect(await run("metrics", "known-words")).toMatch(/lexicon has\n.*shortest +the fewest letters/s);
  });

  test.for([
    ["--set known-words.shortst=3", "Did you mean shortest?"],
    ["--set known-words.shortest=few", 'known-words got "few" for "shortest"'],
    ["--model lexicom=words.txt", "Did you mean lexicon?"],
  ])("refuses %s", async ([flags, message]) => {
    const args = [...SCORE, "--metrics", "known-words", ...flags!.split(" ")];
    expect(await runCli(args, { cwd: folderWith(FILES) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message!),
    });
  });

  test("runs on a worker only with the worker's own model", async () => {
    const options = { id: "known-words", model: "/theirs/words.txt", device: "cuda" };
    const asked = { module: "/theirs/known-words.js", export: "default", options };
    await expect((await acceptorOf({ plugins: [EXAMPLE] }))(asked)).rejects.toThrow("models: { lexicon:");
    const accept = await acceptorOf({ plugins: [EXAMPLE], models: { lexicon: "/own/words.txt" } });
    expect(await accept(asked)).toEqual({
      ...asked,
      module: EXAMPLE,
      options: { id: "known-words", model: "/own/words.txt" },
    });
    await expect(accept({ ...asked, options: { ...options, shortest: 2 } })).rejects.toThrow('"metricOptions"');
  });
});

const scoreWith = (members: string) =>
  score({
    systems: [{ name: "a", samples: [{ id: "0", hypothesis: "a", references: ["a"] }] }],
    plugins: [join(folderWith({ "echo.mjs": echoing(members) }), "echo.mjs")],
  });

test("a plugin keeps its id when a later release has a built-in of that id", async () => {
  const { result } = await scoreWith('id: "ter"');
  expect(result.metrics.ter!.label).toBe("Echo");
});

test("a plugin is made with the default model that its definition states", async () => {
  const { result } = await scoreWith('model: { role: "mine", defaultModel: "usual" }');
  expect(JSON.parse(result.systems[0]!.scores.echo!.signature!)).toEqual({ model: "usual" });
});

test("a metric that is chosen on request does not run unasked", async () => {
  expect(Object.keys((await scoreWith('chosen: "on-request"')).result.metrics)).not.toContain("echo");
});

test.for([
  ['id: "bleu"', '"bleu" is a built-in metric'],
  ['chosen: "always"', '"chosen" must be by-default or'],
  ['model: "mine"', '"model" must be an object with a "role"'],
])("a definition with %s is refused", async ([members, message]) => {
  await expect(scoreWith(members!)).rejects.toThrow(message);
});
