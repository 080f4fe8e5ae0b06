import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bleuMetric } from "@openstbench/bleu";
import type { Metric, Run } from "@openstbench/core";
import { evaluate, readRun, writeRun } from "@openstbench/engine";
import { expect, test, vi } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { vectors } from "../../test/two-systems.ts";
import { deliverSuite } from "./deliver-suite.ts";
import { runStoredCommand, type StoredFlags } from "./stored-runs.ts";

/** The first system is the good one. Sets with different `prefix`es share no sample. */
function setOf(prefix: string, names: readonly string[], metrics: readonly Metric[] = []): Promise<Run> {
  const systems = names.map((name, at) => ({
    name,
    samples: vectors[at === 0 ? "good" : "bad"].lines.map((hypothesis, line) => ({
      id: `${prefix}${line}`,
      hypothesis,
      references: [vectors.references[line]!],
    })),
  }));
  return evaluate({ systems, metrics: [bleuMetric(), ...metrics], cache: false, draws: 100 });
}

const runs = new Map([
  ["10", await setOf("a", ["2", "__proto__"])],
  ["__proto__", await setOf("b", ["2"])],
]);
const suite = { runs, systems: ["__proto__", "2"] };

/** What a command prints, and the status that it sets. */
async function outcomeOf(command: () => Promise<void>) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  try {
    await command();
    const [stdout, stderr] = spies.map((spy) => spy.mock.calls.map(([text]) => text).join(""));
    return { stdout: stdout!, stderr: stderr!, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

const report = (paths: string[], flags: StoredFlags = {}) => outcomeOf(() => runStoredCommand("report", paths, flags));

/** A suite's folder with the given index, and no pages. */
async function storedSuite(index: object = {}): Promise<string> {
  const out = join(folderWith(), "suite");
  await writeRun(join(out, "talks"), runs.get("10")!);
  writeFileSync(join(out, "suite.json"), JSON.stringify({ format: 1, sets: ["talks"], systems: [], ...index }));
  return out;
}

test("a suite is stored as ordinary runs, an index, a page and figures, and report shows it again", async () => {
  const out = folderWith();
  const aspects = { translation: { metric: "bleu" } };
  const first = await outcomeOf(() => deliverSuite({ ...suite, aspects }, { out, format: "markdown" }));
  const [good, bad] = [vectors.good, vectors.bad].map(({ scores }) => scores.bleu.toFixed(2));
  expect(first.stdout).toMatch(new RegExp(`proto.* \\| ${bad} .*\\n\\| 2 \\| \\*\\*${good}\\*\\* .* \\| ${good} `));
  expect(first.status).toBe(0);
  expect(readdirSync(out).sort()).toEqual(["10", "__proto__", "figures", "report.html", "suite.json"]);
  expect(readdirSync(join(out, "10")).sort()).toEqual(["report.html", "result.json", "samples.jsonl"]);
  expect((await readRun(join(out, "__proto__"))).result).toEqual(runs.get("__proto__")!.result);
  const index = JSON.parse(readFileSync(join(out, "suite.json"), "utf8"));
  expect(index).toEqual({ format: 1, sets: ["10", "__proto__"], systems: ["__proto__", "2"], aspects });
  expect(await report([out], { format: "markdown" })).toEqual({ ...first, stderr: "" });
  const page = await report([join(out, "suite.json")], { format: "html" });
  expect(page.stdout === readFileSync(join(out, "report.html"), "utf8")).toBe(true);
});

test("figures of an earlier call are removed, and the user's own files are not", async () => {
  const out = folderWith({ "figures/radar.svg": "<svg>mine</svg>" });
  const figures = join(out, "figures");
  await outcomeOf(() => deliverSuite(suite, { out }));
  const filesIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".svg"))
      .sort();
  const ofSets = ["10", "__proto__"].flatMap((set) =>
    ["distribution", "intervals"].map((kind) => join(set, `${kind}-bleu.svg`)),
  );
  expect(filesIn(figures)).toEqual([...ofSets, "radar.svg", "translation-2.svg", "translation.svg"]);
  renameSync(join(figures, "translation.svg"), join(figures, "translation-3.svg"));
  const elsewhere = join(out, "paper");
  await outcomeOf(() => deliverSuite(suite, { out, figures: elsewhere }));
  expect(filesIn(figures)).toEqual(["radar.svg", "translation-3.svg"]);
  await report([join(out, "10")], { asSets: true, figures: elsewhere });
  expect(readdirSync(elsewhere).sort()).toEqual(["10", "__proto__", "translation.svg"]);
});

test("warnings, skips and failures name their set, and a metric that could not run is status 3", async () => {
  const broken: Metric = { ...bleuMetric(), id: "utmos", signature: () => Promise.reject(new Error("no model")) };
  const { result, samples } = await setOf("a", ["mine"], [broken]);
  const [old, fresh] = [
    { code: "a", message: "Said before." },
    { code: "b", message: "Too long." },
  ];
  const skipped = { bleu: { skipped: "no-output", reason: "it crashed" } };
  const run = { result: { ...result, warnings: [old, fresh] }, samples: samples.with(0, { ...samples[0]!, skipped }) };
  const out = folderWith();
  const outcome = await outcomeOf(() => deliverSuite({ runs: new Map([["calls", run]]), systems: [] }, { out }, [old]));
  expect(outcome.stderr.split("\n").slice(0, 3)).toEqual([
    "warning: calls: Too long.",
    "skipped: calls: mine, sample a0, in bleu: it crashed",
    expect.stringMatching(/^error: calls: utmos could not run: .*no model/),
  ]);
  expect(outcome).toMatchObject({ status: 3, stdout: expect.stringContaining("Could not run") });
  expect(existsSync(join(out, "report.html"))).toBe(true);
});

test("a user's own suite.json is neither replaced nor taken for an index", async () => {
  const own = '{ "sets": {}, "systems": {} }';
  const out = folderWith({ "suite.json": own });
  await expect(outcomeOf(() => deliverSuite(suite, { out }))).rejects.toThrow("would be replaced");
  expect(readFileSync(join(out, "suite.json"), "utf8")).toBe(own);
  await writeRun(out, runs.get("10")!);
  expect((await report([out])).stdout).toMatch(/^Scores on/);
});

test.for([
  [{ sets: ["../suite/talks"] }, "is not a folder beside this file"],
  [{ sets: [".."] }, "is not a folder beside this file"],
  [{ sets: ["gone"] }, "there is no such file"],
  [{ sets: ["talks", "talks"] }, "distinct names"],
  [{ systems: [1] }, '"systems" is not a list'],
  [{ format: 2 }, "Upgrade OpenSTBench"],
  [{ aspects: { prosody: {} } }, 'suite.json: there is no aspect "prosody"'],
] as const)("an index with %j is refused", async ([index, message]) => {
  await expect(report([await storedSuite(index)])).rejects.toThrow(message);
});

test("a set that is a link to somewhere else is refused", async () => {
  const [out, other] = [await storedSuite({ sets: ["link"] }), await storedSuite()];
  symlinkSync(join(other, "talks"), join(out, "link"), "junction");
  await expect(report([out])).rejects.toThrow("is not a folder beside this file");
});

test("what needs one run is refused for a suite, with the way to one", async () => {
  const out = await storedSuite();
  const talks = join(out, "talks");
  await expect(report([out], { groupBy: ["speaker"] })).rejects.toThrow(
    `--group-by with one set's folder, such as ${talks}`,
  );
  await expect(report([out], { notWorseThan: talks })).rejects.toThrow("--not-worse-than is for the run of one set");
  await expect(runStoredCommand("compare", [talks, out], {})).rejects.toThrow(`such as ${talks}`);
  await expect(report([talks, talks], { asSets: true })).rejects.toThrow("Give each run once");
  await writeRun(out, runs.get("10")!);
  await expect(report([out])).rejects.toThrow("both a suite and a single run");
});

test("runs of different sets are refused with the flag that reports on them all", async () => {
  const cwd = folderWith();
  await Promise.all([
    writeRun(join(cwd, "de/run"), runs.get("10")!),
    writeRun(join(cwd, "ja/run"), runs.get("__proto__")!),
  ]);
  await expect(report([join(cwd, "de/run"), join(cwd, "ja/run")])).rejects.toThrow(/share no sample.*--as-sets/s);
  const { stdout } = await runCli("report ja/run de/run/result.json --as-sets --format json --out all".split(" "), {
    cwd,
  });
  expect(JSON.parse(stdout).order).toEqual({ sets: ["ja-run", "de-run"], systems: ["2", "__proto__"] });
  expect(readdirSync(join(cwd, "all")).sort()).toEqual(["de-run", "figures", "ja-run", "report.html", "suite.json"]);
});
