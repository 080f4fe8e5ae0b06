import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clipPath } from "../../../../tooling/paths.ts";
import { GOOD, linesOf, twoSystems } from "../../test/two-systems.ts";

const logOf = (delayMs: number) =>
  linesOf([
    JSON.stringify({
      index: 0,
      prediction: "a b c d",
      delays: Array(4).fill(delayMs),
      source_length: 4000,
      reference: "a b c d",
    }),
  ]);

test("--figures draws a run's charts, with the curves and limits that the flags ask for", async () => {
  const { run, cwd } = twoSystems({ "k3.log": logOf(1000), "k7.log": logOf(3000) });
  const flags = "--metrics bleu,laal --curves numbers --latency-limits 2000,4000 --figures figures";
  const { stderr } = await run(`score --log k3=k3.log --log k7=k7.log ${flags}`);
  expect(stderr).toContain("Figures in figures: bleu-against-laal.svg, ");
  expect(readFileSync(join(cwd, "figures/bleu-against-laal.svg"), "utf8")).toMatch(
    />2000 ms<.*>4000 ms<.*class="curve"/s,
  );
});

test.for([
  ["--latency-limits 2,500", "whole milliseconds"],
  ["--audio-budget 0,5", "as in 20 or 0.5"],
  ["--figures ref.txt", "this is a file, not a folder"],
  ["--figures f --shard 1/2 --out s", 'Give --figures to "openstbench merge"'],
] as const)("%s is refused before any work", async ([flags, message]) => {
  const { status, stdout, stderr } = await twoSystems().run(`${GOOD} ${flags}`);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});

test("the sender learns that clips are only linked, and of a budget that embeds them all", async () => {
  const [source_audio, target_audio] = [1, 4].map((it) => clipPath(`librispeech-clips/367-130732-000${it}.flac`));
  const { run } = twoSystems({ "set.jsonl": JSON.stringify({ id: "1", source_audio, target_audio }) });
  const { stderr } = await run("score set.jsonl --metrics slc-0.2 --out run --audio-budget 0.15");
  const [, budget] = /only links to 1 of 2 clips.* --audio-budget ([\d.]+) would embed all/.exec(stderr)!;
  const again = await run(`report run --format html --audio-budget ${budget}`);
  expect([again.stderr, again.stdout.match(/data:audio/g)?.length]).toEqual(["", 2]);
});
