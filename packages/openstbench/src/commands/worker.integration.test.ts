import { expect, test } from "vitest";
import { CLI, repositoryPath } from "../../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { kill, PASSWORD, startProcess, startRedis } from "../../../cluster/test/redis.ts";

const SCORE = [
  "score",
  repositoryPath("examples/manifest.csv"),
  "--model",
  "asr=tiny",
  "--metrics",
  "wer",
  "--no-cache",
];

test("a worker's Whisper gives the scores of a run on one machine", async () => {
  const { url } = await startRedis();
  const worker = startProcess(process.execPath, [CLI, "worker", "--queue", url, "--model", "asr=tiny"]);
  const queued = await resultOfCli([...SCORE, "--queue"], { env: { OPENSTBENCH_QUEUE: url } });
  expect(queued).toEqual(await resultOfCli(SCORE));

  await kill(worker.child, "SIGTERM");
  expect([worker.child.exitCode, worker.printed()]).toEqual([0, expect.stringMatching(/whisper: a batch of/)]);
  expect(worker.printed() + JSON.stringify(queued)).not.toContain(PASSWORD);
});

test("both commands say that there is no server", async () => {
  const { url, stop } = await startRedis();
  await stop();
  for (const command of [SCORE, ["worker"]]) {
    const { status, stderr } = await runCli([...command, "--queue", url]);
    expect([status, stderr]).toEqual([3, expect.stringMatching(/cannot use the queue at redis:\/\/127\.0\.0\.1/)]);
  }
});
