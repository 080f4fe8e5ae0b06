import { expect, test } from "vitest";
import { outcomesOf, sourcesOf, tone } from "../test/audio.ts";
import { Lane } from "./lane.ts";
import { isSystemStopped, refusalFor } from "./retrying.ts";
import { runAgent } from "./run.ts";
import { settingsOf } from "./settings.ts";
import { drivenBy, type StreamingSystem } from "./system.ts";

const settings = settingsOf({ clock: "virtual" });

/** Says the length of its chunks, after failing with each of the statuses in turn. */
function systemWith(traits: Partial<StreamingSystem>, statuses: number[] = []): StreamingSystem {
  const connection = drivenBy(async function* (sample) {
    if (statuses.length > 0) throw refusalFor(statuses.shift()!, "", "0.001");
    yield `${sample.settings.segmentMs}`;
  });
  return { ...traits, connect: async () => connection };
}

test("a system's chunk length gives way to the user's, even if that is the usual one", async () => {
  const lane = new Lane(systemWith({ preferredSegmentMs: 200 }), { settings });
  expect(await lane.run("a", tone(50), { ...settings, targetLang: "de" })).toMatchObject({ text: "200" });
  expect(await lane.run("a", tone(50), settingsOf({ segmentMs: 20 }))).toMatchObject({ text: "20" });
});

test("only a system that asks for it is tried again", async () => {
  const run = (retries: boolean) => new Lane(systemWith({ retries }, [429]), { settings }).run("a", tone(50), settings);
  expect([await run(true), await run(false)]).toMatchObject([{ text: "20" }, { skipped: "rate-limited" }]);
});

test("the lanes of one system give it up together, whatever clips cannot be read in between", async () => {
  const system = systemWith({ retries: true }, [401, 401, 401]);
  const run = (audio: Parameters<Lane["run"]>[1] = tone(50)) =>
    new Lane(system, { settings }).run("a", audio, settings);
  expect([await run(), await run()]).toMatchObject([{ skipped: "key-refused" }, { skipped: "key-refused" }]);
  expect(await run(new Uint8Array(0))).toHaveProperty("skipped");
  await expect(run()).rejects.toSatisfy(isSystemStopped);
  await expect(run()).rejects.toSatisfy(isSystemStopped);
  expect(outcomesOf((await runAgent(system, sourcesOf({ a: tone(50) }))).samples)).toEqual(["20"]);
});
