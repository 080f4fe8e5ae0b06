/** What an installed project must be able to do. */
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "@openstbench/core";
import { expect } from "vitest";
import type { Shell } from "./clients.ts";

/** `from` is the package that gives `bleu`. */
export async function expectBleu(shell: Shell, from: string): Promise<void> {
  const segments = '[{ hypothesis: "the cat sat on a mat", references: ["the cat sat on the mat"] }]';
  const code = `import { bleu } from "${from}"; console.log(String(bleu(${segments}).score))`;
  const { stdout } = await shell(`node --input-type=module --eval '${code}'`);
  // 5 of 6 words match, 3 of 5 pairs, 2 of 4 triples and 1 of 3 runs of four.
  expect(Number(stdout)).toBeCloseTo(100 * ((5 / 6) * (3 / 5) * (2 / 4) * (1 / 3)) ** 0.25, 9);
}

/** `--no` keeps npx from seeking a command that is not installed in a registry. */
export const COMMAND = "npx --no -- openstbench";

export async function expectUmbrella(shell: Shell, version: string): Promise<void> {
  expect((await shell(`${COMMAND} --version`)).stdout).toBe(`${version}\n`);
  await expectBleu(shell, "openstbench");
}

/** The suite's own systems import `openstbench`, and load Whisper, from the project. */
export async function expectExampleSuite(shell: Shell, project: string, clone: string): Promise<void> {
  cpSync(join(clone, "examples"), join(project, "examples"), {
    recursive: true,
    filter: (path) => !path.endsWith("node_modules"),
  });
  const { stdout } = await shell(`${COMMAND} bench examples/suite/suite.yaml --out results --no-cache --format json`);
  const { sets } = JSON.parse(stdout) as { sets: Record<string, Result> };
  const scoresOf = (set: string, system: string) => sets[set]!.systems.find(({ name }) => name === system)!.scores;
  const whole = (scored: number) => ({ value: expect.any(Number), scored });
  for (const system of ["whisper-offline", "whisper-live"])
    expect(scoresOf("sentences", system).chrf).toMatchObject(whole(4));
  for (const system of ["piper", "espeak"]) expect(scoresOf("sentences", system).wer).toMatchObject(whole(4));
  expect(scoresOf("timing", "whisper-live").laal).toMatchObject(whole(2));
  const samples = readFileSync(join(project, "results/sentences/samples.jsonl"), "utf8");
  expect(samples).toMatch(/"whisper-offline".*"hypothesis":"[^"]* idea /);
  expect(existsSync(join(project, "results/report.html"))).toBe(true);
}
