import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { mockHub } from "../../../../tooling/testing/mock-hub.ts";
import { standIn, standInAnswers } from "../../../../tooling/testing/stand-ins.ts";

/** A hub that serves the BLEURT stand-in under the default model's name, and nothing else. */
function bleurtHub() {
  const { folder } = standIn("bleurt");
  const files = readdirSync(folder).map((name) => [`lucadiliello/BLEURT-20/${name}`, readFileSync(join(folder, name))]);
  return mockHub(Object.fromEntries(files));
}

describe("openstbench models", () => {
  test("pull fetches what it can and exits with 3 for the rest; list then shows it without a request", async () => {
    const { requests } = await bleurtHub();
    const pulled = await runCli(["models", "pull", "comet-kiwi", "bleurt"]);
    expect(pulled).toMatchObject({ status: 3, stdout: "bleurt: lucadiliello/BLEURT-20 is on disk\n" });
    expect(pulled.stderr).toMatch(/non-commercial.*error: comet-kiwi: .*accept its terms/s);

    requests.length = 0;
    const rows: { role: string; pin: string | null; onDisk: boolean }[] = JSON.parse(
      (await runCli(["models", "list", "--format", "json"])).stdout,
    );
    expect(rows).toHaveLength(12);
    expect(rows.filter(({ onDisk }) => onDisk)).toMatchObject([
      { role: "bleurt", licence: expect.stringContaining("Apache"), revisionOnDisk: expect.stringMatching(/^e22b9eb/) },
    ]);
    expect(rows.filter(({ pin }) => !/^([0-9a-f]{40}|sha256:[0-9a-f]{64})$/.test(pin ?? ""))).toEqual([]);
    expect(requests).toEqual([]);
  });

  test("pull fetches both of the models that MetricX-23 scores with", async () => {
    const ids = ["google/metricx-23-large-v2p0", "google/metricx-23-qe-large-v2p0"];
    const files = ids.flatMap((id) => [`${id}/config.json`, `${id}/pytorch_model.bin`]);
    await mockHub(Object.fromEntries([...files, "google/mt5-xl/spiece.model"].map((name) => [name, name])));
    expect(await runCli(["models", "pull", "--model", `metricx=${ids[0]}`])).toMatchObject({
      status: 0,
      stdout: `metricx: ${ids[0]} is on disk\nmetricx-qe: ${ids[1]} is on disk\n`,
    });
  });

  test("verify prints expected and got, and exits with 1 on other weights", async () => {
    const { status, stdout } = await runCli(["models", "verify", "--model", `bleurt=${standIn("bleurt").folder}`]);
    expect(stdout).toMatch(/^Role +Expected +Got +Result +Case\nbleurt +0\.99905 +-?\d\.\d{5} +FAIL +"a bird/);
    expect(status).toBe(1);
  });

  test("verify does not pass when there is nothing to check", async () => {
    await bleurtHub();
    expect(await runCli(["models", "verify"])).toMatchObject({ status: 3, stdout: "" });
  });

  test.for([
    { args: ["pull"], message: "no model was named" },
    { args: ["pull", "comit"], message: "Did you mean comet?" },
    { args: ["verify", "--model", "comet=./no/such.ckpt"], message: 'there is no model at "./no/such.ckpt"' },
  ])("$args is bad usage", async ({ args, message }) => {
    expect(await runCli(["models", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test("a model that cannot be had leaves its score null, while each row of the rest has its own text and score", async () => {
  await bleurtHub();
  type Case = Record<"source" | "hypothesis" | "reference", string> & { score: number };
  const cases = standInAnswers<{ cases: Case[] }>("bleurt").cases.slice(0, 3);
  const manifest = cases.map(({ source, hypothesis, reference }) => JSON.stringify({ source, hypothesis, reference }));
  const cwd = folderWith({ "set.jsonl": manifest.join("\n") });
  const flags = "--target-lang en --metrics bleurt,comet --format json --out run".split(" ");
  const { status, stdout } = await runCli(["score", "set.jsonl", ...flags], { cwd });

  expect(status).toBe(3);
  expect(JSON.parse(stdout).systems[0].scores).toMatchObject({
    bleurt: { scored: 3 },
    comet: { value: null, reason: expect.stringContaining("Unbabel/wmt22-comet-da could not be downloaded") },
  });
  const rows = readFileSync(join(cwd, "run/samples.jsonl"), "utf8").trim().split("\n");
  expect(rows.map((row) => JSON.parse(row))).toMatchObject(
    cases.map(({ hypothesis, score }) => ({ hypothesis, scores: { bleurt: expect.closeTo(score, 4) } })),
  );
});
