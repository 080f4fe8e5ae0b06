import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { clipOf, NODE, outcomesOf, PRELUDE, setOf, suiteWith } from "../test/suites.ts";
import { runSuite } from "./index.ts";

const SPEAKER = `${PRELUDE} note(args[0]); fs.copyFileSync(args[1], args[2]); console.log("text of " + args[0]);`;
const mine = { command: [NODE, "system.cjs", "{id}", "{source_audio}", "{target_audio}"] };

test("only what is missing is run", async () => {
  const { run, calls, define, path, folder } = suiteWith(
    { mine },
    { ...setOf(["a", "b", "c"]), "system.cjs": SPEAKER },
  );
  const { samples } = await run({ limit: 2 });
  expect([calls(), outcomesOf(samples)]).toEqual([
    ["a", "b"],
    ["text of a", "text of b"],
  ]);
  expect(readFileSync(samples[1]!.targetAudio as string)).toEqual(readFileSync(path("1.wav")));

  define({ mine: { ...mine, concurrency: 2, time_limit: 99 } });
  await run();
  expect(calls(), "a larger limit").toEqual(["c"]);

  writeFileSync(path("set.jsonl"), readFileSync(path("set.jsonl"), "utf8").replace("text of a", "mended"));
  writeFileSync(path("1.wav"), clipOf(0.2));
  rmSync(samples[0]!.targetAudio as string);
  appendFileSync(path("out/outputs/mine/1/a/outputs.jsonl"), '{"id":"cut off');
  await run();
  expect(calls().sort(), "speech that is gone, and a changed clip").toEqual(["a", "b"]);

  const moved = folderWith();
  cpSync(folder, moved, { recursive: true });
  const { sets } = await runSuite(join(moved, "suite.yaml"), { out: join(moved, "out") });
  expect(readdirSync(moved)).not.toContain("calls.log");
  expect(sets.get("a")!.systems[0]!.samples.map((it) => it.targetAudio)).toEqual(
    Array(3).fill(expect.stringContaining(moved)),
  );
});

test("a changed system is run again, and finds its old outputs when it is changed back", async () => {
  const files = {
    "system.cjs": `${PRELUDE} note(1); console.log(require("./word.cjs"), fs.readFileSync("table.txt", "utf8"));`,
  };
  const command = [NODE, "system.cjs", "--table=table.txt", "own.log"];
  const logging = `require("node:fs").appendFileSync("own.log", "x"); module.exports = `;
  const { run, calls, define, path } = suiteWith({ mine: { command } }, { ...setOf(["a"]), ...files, "own.log": "" });
  const after = async (word: string, table: string) => {
    writeFileSync(path("word.cjs"), `${logging}"${word}"`);
    writeFileSync(path("table.txt"), table);
    return [outcomesOf((await run()).samples)[0], calls().length];
  };
  expect(await after("one", "A")).toEqual(["one A", 1]);
  expect(await after("one", "A"), "its own log is no change").toEqual(["one A", 0]);
  expect(await after("two", "A"), "a module that it imports").toEqual(["two A", 1]);
  expect(await after("two", "B"), "a file that it is given").toEqual(["two B", 1]);
  expect(await after("one", "A")).toEqual(["one A", 0]);
  define({ mine: { command, version: "2" } });
  expect(await after("one", "A")).toEqual(["one A", 1]);
});

test("ids and texts stay text, and choose no path", async () => {
  const ids = ["../../x", "$(touch made); `touch made`", "{source}"];
  const { run, folder, path } = suiteWith({ "../up": mine }, { ...setOf(ids), "system.cjs": SPEAKER });
  const { samples } = await run();
  expect(outcomesOf(samples)).toEqual(ids.map((id) => `text of ${id}`));
  for (const { targetAudio } of samples)
    expect(targetAudio).toMatch(/\/out\/outputs\/[^/]+\/1\/a\/wavs\/[\da-f]+\.wav$/);
  expect(readdirSync(path("out"))).toEqual(["outputs"]);
  expect(readdirSync(folder)).not.toContain("made");
});

test.for([
  [{ command: ["sh", "-c", "echo {source}"] }, /\{source\} stands in a script/],
  [{ command: ["bash", "-ce", "echo {source}"] }, /\{source\} stands in a script/],
  [{ command: ["env", "bash", "-c", "-e", "echo {source}"] }, /\{source\} stands in a script/],
  [{ command: [NODE, "-p", "'{source}'"] }, /\{source\} stands in a script/],
  [{ command: [NODE, "--no-warnings", "absent.js"] }, /there is no script absent.js/],
  [{ command: ["{source}"] }, /a sample cannot choose the program/],
  [{ command: ["no-such-program"] }, /suite.yaml:1: system "mine": the program no-such-program is not found/],
  [{ command: ["node run.js"] }, /Give each argument its own item/],
  [{ command: ["./set.jsonl"] }, /Make it executable/],
  [{ command: [NODE, "absent.js"] }, /there is no script absent.js/],
  [{ command: [NODE, "{sorce}"] }, /Did you mean source\?/],
  [{ command: [NODE, "{emotion}"] }, /it needs emotion, which no sample of "a" has/],
  [{ batch: [NODE, "{id}"] }, /a batch program gets no \{id\}/],
  [{ http: "http://127.0.0.1:9", key_env: "NOT_SET_ANYWHERE" }, /Set the environment variable NOT_SET_ANYWHERE/],
  [{ agent: "absent.ts" }, /the agent's script cannot be read/],
  [{ outputs: { a: { hypothesis: "absent.txt" } } }, /absent.txt: system "mine": no such file/],
] as const)("%j is refused before any system runs", async ([keys, message]) => {
  const { run, calls } = suiteWith({ first: mine, mine: keys }, { ...setOf(["a"]), "system.cjs": SPEAKER });
  await expect(run()).rejects.toThrow(message);
  expect(calls()).toEqual([]);
});

test("stored outputs are paired as in score, and a clip that is missing is sent to nobody", async () => {
  const { "1.wav": _, ...set } = setOf(["a", "b"]);
  const old = { outputs: { a: { hypothesis: "old.tsv" } } };
  const { run, calls } = suiteWith(
    { old, mine },
    { ...set, "system.cjs": SPEAKER, "old.tsv": "id\thypothesis\nb\tB\na\tA\n" },
  );
  const { systems } = await run();
  expect(systems.map(({ samples }) => outcomesOf(samples))).toEqual([
    ["A", "B"],
    ["text of a", "source-missing"],
  ]);
  expect(calls()).toEqual(["a"]);
});
