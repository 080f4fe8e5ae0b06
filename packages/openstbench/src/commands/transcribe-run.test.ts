import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isOpenAi } from "@openstbench/audio/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { toneRecogniser, wavOf } from "../../test/tones.ts";
import { transcribeCommand } from "./transcribe.ts";

vi.mock("../../../audio/src/openai-uploads.ts", { spy: true });

test("a model of OpenAI's that times no words gives text, and is refused for subtitles before any upload", async () => {
  vi.mocked(isOpenAi).mockReturnValue(true);
  const quiet = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => quiet.mockRestore());
  const folder = folderWith({ "a.wav": wavOf({ 0: "a dog." }) });
  const { model, heardMs } = await toneRecogniser();
  const flags = [join(folder, "a.wav"), "--model", `asr=${model}#gpt-transcribe`, "--no-cache", "--out", folder];
  const run = (format: string) => transcribeCommand().parseAsync([...flags, "--format", format], { from: "user" });
  await expect(run("srt")).rejects.toThrow("gives no word times");
  expect(heardMs).toEqual([]);
  await run("text");
  expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe("a dog.\n");
});
