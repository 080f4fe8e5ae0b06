import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Run } from "@openstbench/core";
import { expect, onTestFinished, test } from "vitest";
import { CLI, repositoryPath } from "../../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { weightedLength } from "../../test/weighted-length.ts";
import { LONGEST_LINE_BYTES } from "../serve/lines.ts";

type Answer = Run & { id: unknown; error?: { message: string; code: string; line: number } };

function startServer(flags: readonly string[]) {
  const child = spawn(process.execPath, [CLI, "serve", "--no-cache", ...flags], { stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = once(child, "exit");
  return {
    child,
    exited,
    send: (request: object) => child.stdin.write(`${JSON.stringify(request)}\n`),
    next: async (): Promise<Answer> => JSON.parse((await lines.next()).value),
  };
}

async function answersTo(lines: readonly (object | string)[], flags: string[] = [], cwd?: string): Promise<Answer[]> {
  const input = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
  const { status, stdout, stderr } = await runCli(["serve", ...flags], { input, cwd });
  expect(status, stderr).toBe(0);
  return stdout.split(/[\n\u0085\u2028]/).flatMap((line) => (line ? JSON.parse(line) : []));
}

const of = (...texts: string[]) => texts.map((hypothesis) => ({ hypothesis }));

test("a request gets the result that the same rows get as a manifest", async () => {
  const rows = ["a", "b"].flatMap((system) =>
    Array.from({ length: 12 }, (_, id) => ({
      system,
      id,
      talk: id % 2,
      mt: `我们明天${system === "a" ? "上午" : "晚上"}${id}点开会`,
      references: [`我们明天上午${id}点见面`, "会议在明天"],
    })),
  );
  const cwd = folderWith({ "set.json": JSON.stringify(rows) });
  const flags = ["--target-lang", "zh", "--baseline", "b", "--group-by", "talk", "--set", "bleu.lowercase=true"];
  const settings = { target_lang: "zh", baseline: "b", group_by: ["talk"], seed: null };
  const request = { id: "x", ...settings, metric_options: { bleu: { lowercase: true } }, samples: rows };
  const [[answer], result] = await Promise.all([
    answersTo([request]),
    resultOfCli(["score", "set.json", ...flags], { cwd }),
  ]);
  expect(answer).toMatchObject({ id: "x", samples: rows.map(({ system, id }) => ({ system, id: String(id) })) });
  expect(answer!.result).toEqual(result);
});

test("every sample has its place in the answer, and an empty output its score", async () => {
  const clip = readdirSync(repositoryPath("examples/audio/source"))[0];
  const reference = "a\u2028b\u0085c";
  const answers = await answersTo(
    [
      `\ufeff${JSON.stringify({ samples: [{ hypothesis: "", reference }] })}\r`,
      "",
      { samples: [{}, { hypothesis: null, reference }, { hypothesis: reference, reference }] },
      { columns: { reference: "gold_de" }, samples: [{ hypothesis: "a", gold_de: "a" }] },
      { metrics: ["slc-0.2"], samples: [clip, "gone.wav"].map((it) => ({ source_audio: clip, target_audio: it })) },
    ],
    ["--metrics", "chrf"],
    repositoryPath("examples/audio/source"),
  );
  const scores = answers.map(({ samples }) => samples.flatMap((sample) => Object.values(sample.scores)));
  expect(scores).toEqual([[0], [null, null, 100], [100], [1, null]]);
});

test("a bad line gets its error, in its place, and the server goes on", async () => {
  const samples = [{ hypothesis: "a b", reference: "a b" }];
  const module = { module: "node:fs", export: "rmSync" };
  const faults: [object | string, string][] = [
    ["{ nonsense", "is not JSON"],
    ['{"samples": [{"hypothesis": NaN}]}', "is not JSON"],
    ["[1]", "is not an object"],
    ['{"id": 12345678901234567890, "samples": []}', "would come back changed"],
    [{}, "has no samples"],
    [{ samples: [] }, "found no samples"],
    [{ samples: ["a"] }, "item 1 is not an object"],
    [{ samples, targetLang: "de" }, "target_lang"],
    [{ samples, metrics: ["blue"] }, "Did you mean bleu?"],
    [{ samples, metrics: [module] }, "a list of names"],
    [{ samples, metrics: ["comet"] }, "Add source to the samples"],
    [{ samples: [{ hypothesis: { text: "a" }, reference: "a" }] }, "in place of a text"],
    [" ".repeat(LONGEST_LINE_BYTES + 1), "over the limit of 64 MB"],
  ];
  const answers = await answersTo([...faults.map(([line]) => line), { metrics: ["chrf"], samples }]);
  expect(answers.pop()!.samples[0]!.scores).toEqual({ chrf: 100 });
  expect(answers).toEqual(
    faults.map(([, message], index) => ({
      id: null,
      error: {
        message: expect.stringContaining(message),
        code: expect.stringMatching(/^OPENSTBENCH_/),
        line: index + 1,
      },
    })),
  );
});

test("one model serves all requests, which overtake each other, can be cancelled, and end with the input", async () => {
  const model = weightedLength();
  writeFileSync(join(model.folder, "chatty"), "");
  const { child, exited, send, next } = startServer(model.flags);
  send({ id: 1, samples: of("hold") });
  await model.untilHeld();
  send({ id: 1, samples: of("again") });
  expect(await next()).toMatchObject({ id: 1, error: { message: expect.stringContaining("not yet answered") } });
  child.stdin.write(Buffer.from('{"id": 9, "samples": [{"hypothesis": "Grüße"}]}\n', "latin1"));
  send({ id: 2, samples: of("bb") });
  send({ id: 3, metrics: ["chrf"], samples: [{ hypothesis: "a", reference: "a" }] });
  expect(await next()).toMatchObject({ id: 3, samples: [{ scores: { chrf: 100 } }] });
  send({ cancel: 1 });
  expect(await next()).toMatchObject({ id: 1, error: { code: "CANCELLED" } });
  expect(await next()).toMatchObject({ id: null, error: { message: expect.stringContaining("not UTF-8"), line: 3 } });

  child.stdin.end();
  model.letGo();
  expect(await next()).toMatchObject({ id: 2, samples: [{ scores: { length: 2 } }] });
  expect(await exited).toEqual([0, null]);
  expect(model.pids()).toHaveLength(1);
  expect(() => process.kill(model.pids()[0]!, 0)).toThrow("ESRCH");
});

test("more work than a scorer takes at once is waited with, not refused", async () => {
  const samples = Array.from({ length: 4000 }, () => ({ hypothesis: "a", reference: "a" }));
  const answers = await answersTo(Array(4).fill({ metrics: ["chrf"], draws: 0, samples }));
  expect(answers.map(({ result }) => result.systems[0]!.scores.chrf!.scored)).toEqual([4000, 4000, 4000, 4000]);
});

test("a mistyped model ends the server at its start, and so does the loss of its reader", async () => {
  const { status, stderr } = await runCli(["serve", "--model", "comet=./no/such/folder"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("no/such/folder")]);
  const { child, exited, send } = startServer([]);
  child.stdout.destroy();
  send({ samples: [{ hypothesis: "a", reference: "a" }] });
  expect(await exited).toEqual([0, null]);
});
