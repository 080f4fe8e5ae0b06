import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { pythonFor } from "../python.ts";

test("the example's Python client gets sacreBLEU's chrF from the server", () => {
  const run = (...args: string[]) =>
    execFileSync(pythonFor("base"), args, { cwd: repositoryPath("examples"), encoding: "utf8", timeout: 60_000 });
  const theirs = run("-c", 'import sacrebleu; print(sacrebleu.sentence_chrf("Hallo Welt.", ["Hallo, Welt."]).score)');
  const ours = JSON.parse(run("serve/client.py", "--metrics", "chrf").replaceAll("'", '"'));
  expect(ours).toEqual([{ chrf: expect.closeTo(Number(theirs), 9) }]);
});
