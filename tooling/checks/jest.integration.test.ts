import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PACKAGES } from "../workspace.ts";
import { projectWith, runIn, scratchFolder } from "./projects.ts";
import { outcomesInNode, writeUserProgram } from "./user-program.ts";

const project = scratchFolder();
beforeAll(() => projectWith(project, PACKAGES, ["jest@30.5.2"]));

/** Runs a CommonJS test file with no configuration, and gives how many tests passed. It throws if one fails. */
function runJest(name: string, code: string): number {
  writeFileSync(join(project, `${name}.test.js`), code);
  const jest = [process.execPath, "node_modules/jest/bin/jest.js", "--no-cache", "--testTimeout=600000", "--json"];
  return JSON.parse(runIn(project, [...jest, `${name}.test`])).numPassedTests;
}

test("every package gives Node's answers", () => {
  writeUserProgram(project);
  const code = `test("answers", async () => {
    expect(await require("./program.cjs").run()).toEqual(${JSON.stringify(outcomesInNode(project))});
  });`;
  expect(runJest("answers", code)).toBe(1);
});

// Jest gives a test its own Object, Map, Promise and Float32Array, which `instanceof` does not take for Node's.
test("values that were made in a test are taken for what they are", () => {
  const code = `
    const it = require("openstbench");
    const waveform = { samples: new Float32Array(16000).fill(0.25), sampleRate: 16000 };
    test("samples", async () => expect((await it.audioDuration(waveform)).durationMs).toBe(1000));
    test("an object of texts", async () => expect(await it.readTexts({ a: "It rains." })).toEqual(["It rains."]));
    test("a promise", async () => {
      const outcomes = await it.measureEach({ id: "one", needs: [] }, [{ id: "a" }], async () => ({ stats: 1 }));
      expect(outcomes).toEqual([{ stats: 1 }]);
    });
    test("a map", () => {
      const backend = new it.WhisperASRBackend();
      expect(new it.ASRRouter(new Map([["de", backend]])).resolve("de")).toBe(backend);
    });
    test("an agent's speech", async () => {
      const agent = async function* (audio) { for await (const _ of audio) yield { audio: waveform }; };
      const options = { clock: "virtual", task: "s2s", segmentMs: 1000 };
      const { samples } = await it.runAgent(agent, [{ id: "a", audio: waveform }], options);
      expect(samples[0].absent).toBeUndefined();
    });
    test("an error", () => expect(() => it.bleuMetric({ smoth: 1 })).toThrow(require("@openstbench/core").OptionError));`;
  expect(runJest("values", code)).toBe(6);
});
