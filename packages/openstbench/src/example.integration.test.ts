import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { transcription } from "@openstbench/asr";
import { seededRandom } from "@openstbench/core/internal";
import { expect, test, vi } from "vitest";
import { clipPath, repositoryPath } from "../../../tooling/paths.ts";
import { resultOfCli, runCli, startCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";

const cwd = repositoryPath();

test("the examples' command scores their text, speech and duration", async () => {
  const readme = readFileSync(repositoryPath("examples/README.md"), "utf8");
  const args = /^npx -y pnpm@\S+ openstbench (.+)$/m.exec(readme)![1]!.split(" ");
  const { status, stdout } = await runCli(args, { cwd });
  for (const label of ["piper", "espeak", "BLEU", "chrF++", "ASR-BLEU", "WER", "SLC 0.2"])
    expect(stdout).toContain(label);
  expect(status).toBe(0);
  const [piper] = (await resultOfCli(args, { cwd })).systems;
  expect(piper!.scores.wer).toMatchObject({ scored: 4, value: expect.toSatisfy((wer: number) => wer < 0.15) });
});

test("a toolkit of a few packages scores a metric of its own", () => {
  const folder = folderWith();
  const args = ["--import", "tsx", "examples/compose/toolkit.ts", "examples/manifest.csv", folder];
  expect(execFileSync(process.execPath, args, { cwd, encoding: "utf8" })).toContain("Pace error");
  expect(readFileSync(join(folder, "report.html"), "utf8")).toContain("Pace error");
});

test("after kill -9 at random moments, the same command ends with the same scores and repeats nothing that it kept", async () => {
  const rows = readFileSync(clipPath("librispeech-clips/transcripts.tsv"), "utf8").trim().split("\n").slice(1);
  const manifest = rows
    .map((row) => row.split("\t"))
    .map((cells) => ({
      hypothesis: cells.at(-1),
      target_audio: clipPath(`librispeech-clips/${cells[0]!.replace(/(\.flac)?$/, ".flac")}`),
    }));
  const folder = folderWith({ "manifest.json": JSON.stringify(manifest), "cache/.keep": "" });
  const args = [
    "score",
    join(folder, "manifest.json"),
    "--metrics",
    "wer",
    "--model",
    "asr=tiny",
    "--target-lang",
    "en",
  ];
  const options = { env: { OPENSTBENCH_CACHE: join(folder, "cache") } };
  const kept = () =>
    readdirSync(join(folder, "cache"), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".log"))
      .flatMap((name) =>
        readFileSync(join(folder, "cache", name), "utf8")
          .split("\n")
          .filter(Boolean),
      );
  const { batchSize } = transcription({ model: "tiny" }).costly!;

  const random = seededRandom(9);
  for (let kills = 0; kills < 2 && kept().length + batchSize < rows.length; kills++) {
    const before = kept().length;
    const { child, outcome } = startCli(args, options);
    // The first batch is on disk while the run still goes on, so a kill can cost only the batch under way.
    await vi.waitUntil(() => kept().length > before, { timeout: 300_000, interval: 5 });
    expect(kept().length).toBeLessThan(rows.length);
    await setTimeout(random() * 300);
    child.kill("SIGKILL");
    await outcome;
  }
  expect(kept().length).toBeGreaterThan(0);
  expect(await resultOfCli(args, options)).toEqual(await resultOfCli([...args, "--no-cache"], options));
  expect(kept()).toHaveLength(rows.length);

  // A model is only ever loaded in a child process, so a fully cached run must get by without one.
  const noProcesses = folderWith({
    "refuse.cjs":
      'require("node:child_process").fork = () => process.exit(9); require("node:module").syncBuiltinESMExports();',
  });
  const env = { ...options.env, NODE_OPTIONS: `--require ${JSON.stringify(join(noProcesses, "refuse.cjs"))}` };
  expect((await runCli(args, { env })).status).toBe(0);
  expect((await runCli([...args, "--no-cache"], { env })).status).toBe(9);
});
