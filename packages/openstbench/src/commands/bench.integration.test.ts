import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { CLI, repositoryPath } from "../../../../tooling/paths.ts";
import { runCli, startCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { startProcess, startRedis } from "../../../cluster/test/redis.ts";
import { NODE, PRELUDE, setOf, suiteWith } from "../../../suite/test/suites.ts";

/** A process that has ended, and that nobody has reaped, still has an entry. */
const isAlive = (pid: string) =>
  existsSync(`/proc/${pid}/stat`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

/** Does its samples, but the first time that it meets `c` it starts a helper and hangs. */
const STALLING = `${PRELUDE} function translate(id) {
    note(id);
    if (id !== "c" || fs.existsSync("pids")) return;
    const helper = require("node:child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 99)"]);
    fs.writeFileSync("pids.partial", process.pid + " " + helper.pid);
    fs.renameSync("pids.partial", "pids");
    hang();
  }
  if (args[1]) for (const { id } of rowsOf(args[0])) { translate(id); answer(args[1], id); }
  else { translate(args[0]); console.log("text of " + args[0]); }`;

const KINDS = { command: [NODE, "system.cjs", "{id}"], batch: [NODE, "system.cjs", "{manifest}", "{out}"] };

test.for(["command", "batch"].flatMap((kind) => ["SIGINT", "SIGKILL"].map((signal) => [kind, signal])))(
  "a %s loses only the sample in flight to %s, and no process is left",
  async ([kind, signal]) => {
    const mine = { [kind!]: KINDS[kind as keyof typeof KINDS] };
    const { path, calls } = suiteWith({ mine }, { ...setOf([..."abcd"]), "system.cjs": STALLING });
    const args = ["bench", path("suite.yaml"), "--out", path("out"), "--format", "json"];
    const { child, outcome } = startCli(args);
    await vi.waitUntil(() => existsSync(path("pids")), { timeout: 60_000 });
    const pids = readFileSync(path("pids"), "utf8").split(" ");
    expect(pids.map(isAlive)).toEqual([true, true]);
    child.kill(signal as NodeJS.Signals);
    expect((await outcome).status).toBe(signal === "SIGINT" ? 130 : null);
    await vi.waitUntil(() => !pids.some(isAlive), { timeout: 30_000 });

    const { stdout } = await runCli(args);
    expect(calls()).toEqual([..."abccd"]);
    expect(JSON.parse(stdout).sets.a.systems[0].scores.chrf).toMatchObject({ value: 100, scored: 4 });
  },
);

test("the README's suite gives its table, page and figures, and a second call starts no process", async () => {
  const readme = readFileSync(repositoryPath("README.md"), "utf8");
  const out = folderWith();
  const args = [.../^npx -y pnpm@\S+ openstbench (bench \S+ --out) /m.exec(readme)![1]!.split(" "), out];
  const cwd = repositoryPath();
  // The live agent translates all that it has heard every second, which is most of the time. The rehearsal runs it with base.
  const first = await runCli(args, { cwd, env: { WHISPER_MODEL: "tiny" } });
  expect(first.status, first.stderr).toBe(0);
  for (const label of [
    "whisper-offline",
    "whisper-live",
    "piper",
    "Translation",
    "Intelligibility",
    "Duration",
    "Latency",
  ])
    expect(first.stdout).toContain(label);
  // Whisper's own scores can move with the processor.
  const masked = (text: string) => text.replace(/(whisper-\w+ +)[\d.]+/g, "$1").split("\n");
  const shown = masked(/```text\n(.*?)```/s.exec(readme)![1]!);
  expect(masked(first.stdout)).toEqual(expect.arrayContaining(shown));
  expect([existsSync(join(out, "report.html")), readdirSync(join(out, "figures"))]).toEqual([
    true,
    expect.arrayContaining(["radar.svg"]),
  ]);
  expect(readFileSync(join(out, "sentences/samples.jsonl"), "utf8")).toMatch(
    /"whisper-offline".*"hypothesis":"[^"]* idea /,
  );

  const refusal = `const processes = require("node:child_process");
    processes.fork = processes.spawn = () => process.exit(9);
    require("node:module").syncBuiltinESMExports();`;
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(folderWith({ "refuse.cjs": refusal }), "refuse.cjs"))}`,
  };
  expect(await runCli(args, { cwd, env })).toMatchObject({ status: 0, stdout: first.stdout });
});

test("a worker scores a suite's speech as one machine does", async () => {
  const set = { path: repositoryPath("examples/manifest.csv"), metrics: ["wer"] };
  const outputs = { a: { system: "piper" }, b: { system: "espeak" } };
  const folder = folderWith();
  const suite = {
    sets: { a: { ...set, limit: 1 }, b: { ...set, limit: 2 } },
    systems: { mine: { outputs } },
    models: { asr: "tiny" },
  };
  writeFileSync(join(folder, "suite.yaml"), JSON.stringify(suite));
  const args = ["bench", "suite.yaml", "--out", "out", "--no-cache", "--format", "json"];
  const { url } = await startRedis();
  const worker = startProcess(process.execPath, [CLI, "worker", "--queue", url, "--model", "asr=tiny"]);
  const queued = await runCli([...args, "--queue", url], { cwd: folder });
  expect(queued).toMatchObject({ status: 0, stdout: (await runCli(args, { cwd: folder })).stdout });
  await vi.waitUntil(() => /whisper: a batch of/.test(worker.printed()));
});
