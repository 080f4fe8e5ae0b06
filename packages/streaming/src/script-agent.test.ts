import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { outcomesOf, sourcesOf, tone } from "../test/audio.ts";
import { runAgent, scriptAgent } from "./index.ts";

const aliases = { openstbench: new URL("../dist/index.js", import.meta.url).pathname };

async function run(name: string, code: string, clips: Parameters<typeof sourcesOf>[0], exportName?: string) {
  const agent = scriptAgent({ script: join(folderWith({ [name]: code }), name), exportName, aliases });
  return (await runAgent(agent, sourcesOf(clips), { clock: "virtual", timeLimitMs: 4000 })).samples;
}

test("a TypeScript class runs from a folder that has no packages", async () => {
  const code = `
    import { type AgentStates, GenericAgent, ReadAction, WriteAction } from "openstbench";
    export const other = 1;
    export class Late extends GenericAgent {
      policy(states: AgentStates) {
        return states.sourceFinished ? new WriteAction(String(states.source.length), true) : new ReadAction();
      }
    }`;
  expect(await run("late.ts", code, { a: tone(50) }, "Late")).toMatchObject([
    { hypothesis: "800", trace: { output: { delays: [50] } } },
  ]);
});

test("a CommonJS module may be the agent itself", async () => {
  const samples = await run("agent.cjs", `module.exports = async function* () { yield "hello"; };`, { a: tone(20) });
  expect(outcomesOf(samples)).toEqual(["hello"]);
});

test("only a hang or an exit replaces the process, and each costs one sample", async () => {
  const code = `
    let count = 0;
    export default async function* (audio, { id }) {
      count++;
      for await (const _ of audio);
      if (id === "throws") throw new Error("no luck");
      if (id === "exits") process.exit(0);
      while (id === "spins");
      yield String(count);
    }`;
  const clips = Object.fromEntries(["a", "throws", "b", "exits", "c", "spins", "d"].map((id) => [id, tone(20)]));
  const samples = await run("agent.mjs", code, clips);
  expect(outcomesOf(samples)).toEqual(["1", "agent-error", "3", "agent-exited", "1", "time-limit", "1"]);
  expect(samples[1]?.absent?.trace?.reason).toMatch(/no luck.*agent\.mjs:6/);
});

test("a script that hangs while it is loaded again costs one sample too", async () => {
  const marker = JSON.stringify(join(folderWith(), "hang-once"));
  const code = `
    import { existsSync, rmSync, writeFileSync } from "node:fs";
    if (existsSync(${marker})) {
      rmSync(${marker});
      for (;;);
    }
    export default async function* (audio, { id }) {
      if (id === "exits") process.exit(writeFileSync(${marker}, ""));
      yield id;
    }`;
  const samples = await run("agent.mjs", code, { exits: tone(20), a: tone(20), b: tone(20) });
  expect(outcomesOf(samples)).toEqual(["agent-exited", "time-limit", "b"]);
  expect(samples[1]?.absent?.trace?.reason).toMatch(/had not started again/);
});

test("a script that holds no such agent is refused, with what it does hold", async () => {
  await expect(run("a.mjs", "export const a = 1, b = 2;", { a: tone(20) }, "C")).rejects.toThrow(
    /named C; it has a, b/,
  );
  await expect(runAgent(scriptAgent({ script: "nowhere.ts" }), sourcesOf({ a: tone(20) }))).rejects.toThrow(/nowhere/);
});

test("an error in the background costs the sample under way, and one in tidying up costs none", async () => {
  const code = `
    export default async function* (audio, { id, signal }) {
      signal.addEventListener("abort", () => process.nextTick(() => { throw "untidy"; }));
      if (id === "stray") await new Promise(() => Promise.reject("stray"));
      yield id;
    }`;
  const samples = await run("agent.mjs", code, { a: tone(20), b: tone(20), stray: tone(20), c: tone(20) });
  expect(outcomesOf(samples)).toEqual(["a", "b", "agent-exited", "c"]);
});

test.skipIf(process.platform === "win32")("a process that the agent starts ends with it", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const helperEnded = once(server, "connection").then(([socket]) => once(socket.resume(), "close"));
  const helper = `require("net").connect(${(server.address() as AddressInfo).port}, "127.0.0.1", () => console.log())`;
  const code = `
    import { spawn } from "node:child_process";
    import { once } from "node:events";
    await once(spawn(process.execPath, ["-e", ${JSON.stringify(helper)}]).stdout, "data");
    export default async function* () { process.exit(1); }`;
  expect(outcomesOf(await run("agent.mjs", code, { a: tone(20) }))).toEqual(["agent-exited"]);
  await helperEnded;
});
