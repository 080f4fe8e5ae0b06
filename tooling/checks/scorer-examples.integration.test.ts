// Runs the programs in examples/scorer. COMET is a stand-in, whose score is from the publisher's code.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DA } from "../../packages/comet/test/models.ts";
import { repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { hubFile } from "../testing/hub.ts";
import { writeStandIn } from "../testing/stand-ins.ts";
import { runIn } from "./projects.ts";

const { source, hypothesis, reference, score } = DA.cases[0]!;
const KNOWN_SCORE = expect.closeTo(score, 4);
const TSX = ["--import", import.meta.resolve("tsx")];

/** A project that holds a copy of this example. */
function projectFor(file: string): string {
  const project = folderWith({
    [file]: readFileSync(repositoryPath("examples/scorer", file)),
    "package.json": '{ "type": "module" }',
  });
  mkdirSync(join(project, "node_modules"));
  for (const path of ["packages/openstbench", "node_modules/autoevals", "node_modules/vitest"])
    symlinkSync(realpathSync(repositoryPath(path)), join(project, "node_modules", path.split("/")[1]!));
  return project;
}

async function withComet() {
  const tokenizer = readFileSync(await hubFile("FacebookAI/xlm-roberta-base", "tokenizer.json"));
  const folder = folderWith({ "tokenizer.json": tokenizer });
  writeStandIn("comet-da", folder);
  return { COMET_MODEL: folder };
}

test("a scorer for autoevals", async () => {
  const printed = runIn(projectFor("autoevals.ts"), [process.execPath, ...TSX, "autoevals.ts"], await withComet());
  expect(JSON.parse(printed)).toMatchObject([{ name: "COMET", score: KNOWN_SCORE }, { name: "Levenshtein" }]);
});

test("a server", async () => {
  const env = { ...process.env, ...(await withComet()), PORT: "0" };
  const server = spawn(process.execPath, [...TSX, "server.ts"], { cwd: projectFor("server.ts"), env });
  onTestFinished(() => void server.kill());
  const { port } = JSON.parse(String(await once(server.stdout, "data")));
  const post = (body: string, signal?: AbortSignal) =>
    fetch(`http://127.0.0.1:${port}`, { method: "POST", body, signal });
  const good = JSON.stringify({ source, hypothesis, reference, targetLang: "en" });

  await expect(post(good, AbortSignal.timeout(20)), "a client that hangs up").rejects.toThrow("timeout");
  const [first, second, ...bad] = await Promise.all(
    [good, good, "{", "null", '{"hypothesis":1}'].map((it) => post(it)),
  );
  for (const answer of [first!, second!]) expect(await answer.json()).toMatchObject({ comet: KNOWN_SCORE });
  expect(bad.map(({ status }) => status)).toEqual([400, 400, 400]);
});

test("a gate in Vitest passes an equal candidate, and fails a worse one", () => {
  const project = projectFor("gate.test.ts");
  const references = Array.from({ length: 40 }, (_, day) => `Der Zug nach Wien fährt am ${day + 1}. Tag pünktlich ab.`);
  const write = (name: string, change: (line: string) => string) =>
    writeFileSync(join(project, `${name}.de`), references.map((line) => `${change(line)}\n`).join(""));
  const runGate = () => runIn(project, [process.execPath, "node_modules/vitest/vitest.mjs", "run"], { NO_COLOR: "1" });
  write("reference", (line) => line);
  for (const name of ["release", "candidate"]) write(name, (line) => line.replace("pünktlich", "zeitig"));
  expect(runGate()).toContain("1 passed");
  write("candidate", (line) => line.replace("pünktlich", "zeitig").replace("Wien", "Graz"));
  expect(runGate).toThrow("chrF fell by");
});
