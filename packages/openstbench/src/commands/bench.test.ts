import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { NODE, PRELUDE, setOf, suiteWith } from "../../../suite/test/suites.ts";

const writer = { command: [NODE, "system.cjs", "{id}"] };
const speaker = { command: [...writer.command, "{source_audio}", "{target_audio}"] };
const PROGRAM = `${PRELUDE} note(args[0]); if (args[0] === "b" && args[1]) process.exit(1);
  if (args[1]) fs.copyFileSync(args[1], args[2]); console.log("text of " + args[0]);`;

function suite(more: object = {}) {
  const made = suiteWith({}, { ...setOf(["a", "b"], 3), "system.cjs": PROGRAM });
  const set = { path: "set.jsonl", target_lang: "en" };
  const sets = { text: { ...set, metrics: ["chrf"] }, pace: { ...set, limit: 1, metrics: ["slc-0.2"] } };
  writeFileSync(made.path("suite.yaml"), JSON.stringify({ sets, systems: { writer, speaker }, ...more }));
  const bench = (...flags: string[]) => runCli(["bench", made.path("suite.yaml"), "--out", made.path("out"), ...flags]);
  return { ...made, bench };
}

test("a dry run says what each system will be sent, and runs and writes nothing", async () => {
  const { bench, calls, path } = suite();
  const { status, stdout } = await bench("--dry-run");
  // Two clips of 3 s are 0.1 minutes. A system that only writes is not sent a set that scores speech.
  expect(stdout).toMatch(
    /^writer +text +2 +0\.10 +0\nspeaker +text +2 +0\.10 +0\n +pace +1 +0\.05 +0\n +in all +3 +0\.15/m,
  );
  expect(stdout).toMatch(/^SYSTEM +RUN AGAIN IF THESE CHANGE\nwriter .*, system\.cjs$/m);
  expect([status, calls(), existsSync(path("out"))]).toEqual([0, [], false]);
});

test("one dry run names every set and system that is to mend, in the suite's own terms", async () => {
  const sets = { a: { path: "set.jsonl" }, b: { path: "b.csv" }, c: { path: "set.jsonl", columns: { source: "en" } } };
  const { stderr } = await suite({ sets, systems: { mine: { command: ["absent"] } } }).bench("--dry-run");
  expect(stderr.match(/(set|system) "\w+"/g)).toEqual(['set "b"', 'set "c"', 'system "mine"']);
  expect(stderr).not.toMatch(/--column|A relative one/);
});

test("each set is a stored run, with the scores that score gives its outputs", async () => {
  const { bench, path } = suite();
  const { status, stdout } = await bench("--format", "json");
  const { sets } = JSON.parse(stdout);
  const rows = ["a", "b"].map((id) => ({ id, reference: `text of ${id}`, target_lang: "en" }));
  const outputs = [
    ...rows.map((row) => ({ ...row, system: "writer", hypothesis: row.reference })),
    { ...rows[0], system: "speaker", hypothesis: "text of a" },
  ];
  writeFileSync(path("outputs.json"), JSON.stringify(outputs));
  const scored = await resultOfCli(["score", path("outputs.json"), "--metrics", "chrf"]);
  const { value, valueOverAll } = scored.systems[1]!.scores.chrf!;
  expect(valueOverAll).toBeLessThan(value!);
  expect(sets.text.systems[1].scores.chrf).toMatchObject({ value, valueOverAll, skipped: { "agent-exited": 1 } });
  expect(sets.pace.systems).toMatchObject([{ name: "speaker", scores: { "slc-0.2": { value: 1 } } }]);
  expect(JSON.parse(readFileSync(path("out/text/result.json"), "utf8"))).toMatchObject(sets.text);
  expect([status, existsSync(path("out/report.html"))]).toEqual([0, true]);
});

test("a lost sample is said, and what a kind of system never gives is left to the table", async () => {
  const sets = { both: { path: "set.jsonl", target_lang: "en", metrics: ["chrf", "slc-0.2"] } };
  const { stdout, stderr } = await suite({ sets }).bench();
  expect(stderr.match(/^skipped: .*/gm)).toEqual([expect.stringMatching(/both: speaker, sample b, .*status 1/)]);
  expect(stdout).toContain("Gives no speech.");
});

test("a stored report says which set could not be scored, and an earlier call's scores are pointed out", async () => {
  const { bench, path } = suite();
  await bench();
  const file = JSON.parse(readFileSync(path("suite.yaml"), "utf8"));
  writeFileSync(path("broken.mjs"), "throw new Error('no model')");
  const systems = { writer, speaker: { agent: "broken.mjs", task: "s2s" } };
  writeFileSync(path("suite.yaml"), JSON.stringify({ ...file, systems }));
  expect(await bench()).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("pace holds the scores of an earlier"),
  });
  const { stdout } = await runCli(["report", path("out")]);
  expect(stdout).toMatch(/The set pace is not scored: speaker did not finish.*Did not finish this set/s);
});

test.for([
  [{ models: { asrr: "tiny" } }, /no model role "asrr"/],
  [{ sets: { a: { path: "set.jsonl", metrics: ["blue"] } } }, /suite.yaml:1: set "a": .*\n.*Did you mean bleu/],
  [{ sets: { a: { path: "set.jsonl", metrics: ["chrf"], group_by: ["topic"] } } }, /set "a": .*topic/],
  [{ aspects: { speaker: { set: "text" } } }, /speaker/],
] as const)("%j is refused before any system runs", async ([more, message]) => {
  const { bench, calls } = suite(more);
  const { status, stderr } = await bench();
  expect([status, stderr, calls()]).toEqual([2, expect.stringMatching(message), []]);
});
