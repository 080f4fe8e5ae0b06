import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { toneRecogniser, wavOf } from "../../test/tones.ts";

const LONG = "the dog barks loudly all day in rain at night under water the bird sings softly all day at night.";

async function workspace(more: Record<string, string | Uint8Array> = {}) {
  const cwd = folderWith({
    "clips/2.wav": wavOf({ 500: "the cat sleeps." }),
    "clips/10.wav": wavOf({ 0: "a dog.", 61000: LONG }),
    ...more,
  });
  const { model, heardMs } = await toneRecogniser();
  return {
    cwd,
    heardMs,
    run: (flags: string) => runCli(`transcribe ${flags} --model asr=${model}`.split(" "), { cwd }),
  };
}

test("a folder gives a line for each file, in order, and the cache keeps them", async () => {
  const { run, heardMs } = await workspace();
  const expected = { status: 0, stdout: `the cat sleeps.\na dog. ${LONG}\n` };
  expect(await run("clips")).toMatchObject(expected);
  expect(await run("clips")).toMatchObject(expected);
  expect(heardMs).toHaveLength(2);
  await run("clips --no-cache");
  expect(heardMs).toHaveLength(4);
});

test("JSON has the time of each word", async () => {
  const { stdout } = await (await workspace()).run("clips/2.wav --format json");
  const words = ["the", "cat", "sleeps."].map((word, i) => ({ word, startMs: 500 + 350 * i, endMs: 800 + 350 * i }));
  expect(JSON.parse(stdout)).toEqual([{ file: "clips/2.wav", text: "the cat sleeps.", words }]);
});

test("a subtitle ends with its sentence, or after two lines of 42", async () => {
  const { stdout } = await (await workspace()).run("clips/10.wav --format srt");
  expect(stdout.trim().split("\n\n")).toEqual([
    "1\n00:00:00,000 --> 00:00:00,650\na dog.",
    "2\n00:01:01,000 --> 00:01:06,550\nthe dog barks loudly all day in rain at\nnight under water the bird sings softly",
    "3\n00:01:06,600 --> 00:01:07,950\nall day at night.",
  ]);
});

test("a bad file keeps its line and fails the command, and the others are written", async () => {
  const { cwd, run } = await workspace({ "clips/3.wav": "not audio" });
  const failed = { status: 3, stderr: expect.stringMatching(/error: .*3\.wav/) };
  expect(await run("clips")).toMatchObject({ ...failed, stdout: expect.stringMatching(/^the cat sleeps\.\n\na dog/) });
  expect(await run("clips --out texts")).toMatchObject({ ...failed, stdout: "" });
  expect(readdirSync(join(cwd, "texts")).sort()).toEqual(["10.txt", "2.txt"]);
  expect(readFileSync(join(cwd, "texts/2.txt"), "utf8")).toBe("the cat sleeps.\n");
});

test.for([
  ["nowhere.wav", /nowhere\.wav.*no such file/],
  ["clips --format srt", /Give --out/],
  ["clips other --out texts", /would be written under one name/],
] as const)("%s is refused before anything is transcribed", async ([flags, message]) => {
  const { run, heardMs } = await workspace({ "other/2.wav": wavOf({ 0: "a fish." }) });
  expect(await run(flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(heardMs).toEqual([]);
});
