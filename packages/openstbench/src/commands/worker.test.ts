import { expect, test } from "vitest";
import { runCli } from "../../../../tooling/testing/cli.ts";

const ADDRESS = "redis://:sesame@127.0.0.1:1";

test.for([
  ["score", `--queu=${ADDRESS}`],
  ["score", ADDRESS],
])("a misplaced address is quoted without its password: %s %s", async (args) => {
  const { status, stderr } = await runCli(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining("redis://:***@127.0.0.1:1")]);
  expect(stderr).not.toContain("sesame");
});

test("a worker refuses a mistyped model path at once", async () => {
  const { status, stderr } = await runCli(["worker", "--queue", ADDRESS, "--model", "asr=./nowhere"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/nowhere: there is no such model/)]);
});
