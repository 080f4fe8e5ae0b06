import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { type Behaviour, mockService } from "../../../../tooling/testing/mock-service.ts";
import { setOf, suiteWith } from "../../../suite/test/suites.ts";

const KEY = "sk-a-key-that-must-stay-secret";

async function mock(name: "openai" | "qwen", behaviour: Behaviour | Behaviour[]) {
  const service = await mockService(name, behaviour);
  onTestFinished(service.close);
  return service;
}

const filesWithKey = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile() && readFileSync(path, "latin1").includes(KEY));

test("latency --service times a vendor's speech, with the clock started afresh after a rate limit", async () => {
  const { url, keyVariable, sessions } = await mock("openai", [{ status: 429, retryAfter: "2" }, { key: KEY }]);
  const { path } = suiteWith({}, setOf(["a"], 0.6));
  const { status, stdout, stderr } = await runCli(
    ["latency", "--source", path("set.jsonl"), "--target-lang", "de", "--out", path("out"), "--format", "json"]
      .concat(["--service", "openai", "--service-url", `${url}?token=${KEY}`])
      .concat(["--metrics", "start-offset", "--disable-asr-fallback"]),
    { env: { [keyVariable]: KEY } },
  );
  expect([status, sessions.length], stderr).toEqual([0, 2]);
  // The mock speaks after 200 ms of source, and the refusal before it cost 2 s.
  const { value } = JSON.parse(stdout).systems[0].scores["start-offset"];
  expect([value >= 200, value < 2000]).toEqual([true, true]);
  expect([(stdout + stderr).includes(KEY), filesWithKey(path("out"))]).toEqual([false, []]);
});

test("a refused key stops its system and not the suite, and no output or file has it", async () => {
  const [good, refusing] = [await mock("qwen", { key: KEY }), await mock("openai", { key: "another" })];
  const { path } = suiteWith({}, setOf([..."abcde"], 0.3));
  const sets = { a: { path: "set.jsonl", target_lang: "de", metrics: ["chrf", "start-offset"] } };
  const systems = {
    refused: { service: "openai", url: `${refusing.url}?token=${KEY}` },
    good: { service: "qwen", url: good.url, concurrency: 5 },
  };
  writeFileSync(path("suite.yaml"), JSON.stringify({ sets, systems }));
  const bench = (env: NodeJS.ProcessEnv, ...flags: string[]) =>
    runCli(["bench", path("suite.yaml"), "--out", path("out"), "--format", "json", ...flags], { env });

  const dry = await bench({ [good.keyVariable]: KEY, [refusing.keyVariable]: "" }, "--dry-run");
  expect([dry.status, dry.stderr, good.sessions]).toEqual([2, expect.stringContaining(refusing.keyVariable), []]);

  const env = { [good.keyVariable]: KEY, [refusing.keyVariable]: KEY };
  const { status, stdout, stderr } = await bench(env);
  expect([status, stderr]).toEqual([3, expect.stringContaining("refused did not finish")]);
  expect([refusing.sessions.length, good.sessions.length]).toEqual([3, 5]);
  expect(JSON.parse(stdout).sets.a.systems).toMatchObject([{ name: "good", scores: { chrf: { scored: 5 } } }]);
  expect([(dry.stdout + stdout + stderr).includes(KEY), filesWithKey(path("out"))]).toEqual([false, []]);

  expect((await bench(env, "--format", "table")).stdout).toContain("Did not finish this set.");
  expect(good.sessions).toHaveLength(5);
});
