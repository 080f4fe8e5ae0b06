import { expect, test } from "vitest";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";

const [WRITTEN, HEARD] = ["Dr. Lee paid $10.", "Doctor Lee paid ten dollars."];
const SCORE = "score --hypothesis text.txt --reference text.txt --asr-text heard.txt --target-lang en".split(" ");

const inputs = () => folderWith({ "text.txt": `${WRITTEN}\n`, "heard.txt": `${HEARD}\n` });

test("by default one warning names the flag, which reaches every metric and holds in the stored run", async () => {
  const cwd = inputs();
  const metrics = ["--metrics", "wer,cer,asr-ter"];
  const { stderr } = await runCli([...SCORE, ...metrics, "--out", "plain"], { cwd });
  expect(stderr.match(/--text-norm spoken/g)).toHaveLength(1);

  const result = await resultOfCli([...SCORE, ...metrics, "--text-norm", "spoken", "--out", "spoken"], { cwd });
  const perfect = { value: 0, signature: expect.stringContaining("norm:spoken-1-en") };
  expect(result.systems[0]!.scores).toMatchObject({ wer: perfect, cer: perfect, "asr-ter": perfect });
  expect(result.warnings.map(({ code }) => code)).not.toContain("spelling-errors");
  expect(await runCli(["compare", "plain", "spoken"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("norm:spoken-1-en"),
  });
});

test("a request's rule goes before the server's, and two rules at once are refused", async () => {
  const samples = [{ hypothesis: WRITTEN, reference: WRITTEN, asr_text: HEARD }];
  const input = [{}, { text_norm: "openstbench" }, { normalize_asr: true }]
    .map((settings, id) => `${JSON.stringify({ id, samples, ...settings })}\n`)
    .join("");
  const { stdout } = await runCli("serve --metrics wer,asr-ter --target-lang en --text-norm spoken".split(" "), {
    input,
  });
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(answers.sort((a, b) => a.id - b.id)).toMatchObject([
    { result: { systems: [{ scores: { wer: { value: 0 } } }] } },
    { result: { systems: [{ scores: { wer: { value: 3 / 4 } } }] } },
    { error: { message: expect.stringContaining('text_norm: "spoken" and normalize_asr') } },
  ]);
});
