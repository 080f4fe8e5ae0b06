import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "@openstbench/core";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { startCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { hubFile } from "../../../tooling/testing/hub.ts";
import { standIn, writeStandIn } from "../../../tooling/testing/stand-ins.ts";
import { writeXcomet } from "../../comet/test/xcomet.ts";
import { MODEL_FOLDER } from "../../dnsmos/test/clips.ts";
import { writeResemblyzerStandIn } from "../../speaker/test/resemblyzer-stand-in.ts";

const TEXT_MODELS = ["comet", "comet-kiwi", "xcomet", "bleurt", "metricx", "metricx-qe"];
const SPEECH_MODELS = [
  "utmos",
  "dnsmos",
  "speaker-wavlm",
  "speaker-resemblyzer",
  "emotion-similarity",
  "emotion-accuracy",
  "event-map",
];

/** The example, with the labels that two of the metrics need. They say nothing true of the clips. */
function labelledExample(): string {
  const [header, ...rows] = readFileSync(repositoryPath("examples/manifest.csv"), "utf8").trim().split("\n");
  const labelled = rows.map((row, index) => `${row},${index % 2 ? "sad,Laughter" : "neutral,"}`);
  const folder = folderWith({ "manifest.csv": [`${header},emotion,events`, ...labelled].join("\n") });
  cpSync(repositoryPath("examples/audio"), join(folder, "audio"), { recursive: true });
  return join(folder, "manifest.csv");
}

async function cometStandIn(name: string): Promise<string> {
  const folder = folderWith({
    "tokenizer.json": readFileSync(await hubFile("FacebookAI/xlm-roberta-base", "tokenizer.json")),
  });
  writeStandIn(name, folder);
  return folder;
}

/** What a process and its children hold in memory together. Only Linux tells. */
function residentMegabytes(pid: number): number {
  const statuses = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      try {
        return readFileSync(`/proc/${name}/status`, "utf8");
      } catch {
        return ""; // It has just ended.
      }
    });
  const family = statuses.filter((status) => new RegExp(`^P?Pid:\\s+${pid}$`, "m").test(status));
  return family.reduce((sum, status) => sum + Number(/^VmRSS:\s+(\d+)/m.exec(status)?.[1] ?? 0) / 1000, 0);
}

test("one command runs every model over the example, and releases each before the next", async () => {
  const xcomet = folderWith();
  writeXcomet(xcomet);
  const models = {
    asr: "tiny",
    comet: await cometStandIn("comet-da"),
    "comet-kiwi": await cometStandIn("comet-kiwi"),
    xcomet,
    metricx: standIn("metricx-24").folder,
    bleurt: standIn("bleurt").folder,
    utmos: standIn("utmos").folder,
    dnsmos: MODEL_FOLDER,
    wavlm: standIn("wavlm-xvector").folder,
    resemblyzer: writeResemblyzerStandIn(folderWith()),
    emotion: standIn("emotion2vec").folder,
    events: standIn("beats").folder,
  };
  const out = join(folderWith(), "run");
  const flags = Object.entries(models).flatMap(([role, model]) => ["--model", `${role}=${model}`]);
  const { child, outcome } = startCli(["score", labelledExample(), "--metrics", "all", ...flags, "--out", out]);
  const memory: number[] = [];
  const watch =
    process.platform === "linux" ? setInterval(() => memory.push(residentMegabytes(child.pid!)), 250) : undefined;
  const { status, stderr } = await outcome.finally(() => clearInterval(watch));
  expect(status, stderr).toBe(0);

  const ids = [...TEXT_MODELS, ...TEXT_MODELS.map((id) => `asr-${id}`), ...SPEECH_MODELS, "wer"];
  const { systems } = JSON.parse(readFileSync(join(out, "result.json"), "utf8")) as Result;
  const complete = { value: expect.any(Number), scored: 4, signature: expect.stringContaining("sha256:") };
  const scores = Object.fromEntries(ids.map((id) => [id, complete]));
  expect(systems).toMatchObject([
    { name: "piper", scores },
    { name: "espeak", scores },
  ]);
  const tagged = JSON.parse(
    readFileSync(join(out, "samples.jsonl"), "utf8")
      .split("\n")
      .find((line) => line.includes('"fr-2"'))!,
  );
  expect(tagged.scores).toMatchObject(Object.fromEntries(ids.map((id) => [id, expect.any(Number)])));

  // The weights of UTMOS, emotion2vec and BEATs alone come to 1.4 GB, and the largest of them to 0.65 GB.
  if (watch) expect(Math.max(...memory)).toSatisfy((megabytes: number) => megabytes > 650 && megabytes < 1400);
});
