// Follows each guide as a reader would, from top to bottom. The vendors are loopback mocks.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { CLI, repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { mockService } from "../testing/mock-service.ts";
import { blocksOf, pagesIn, readPage } from "./pages.ts";

/** A folder with the examples, the packages and the command, as a clone has. */
function readersFolder(): string {
  const folder = folderWith();
  mkdirSync(join(folder, "bin"));
  writeFileSync(join(folder, "bin/openstbench"), '#!/bin/sh\nexec node "$CLI" "$@"\n', { mode: 0o755 });
  symlinkSync(repositoryPath("examples"), join(folder, "examples"));
  symlinkSync(repositoryPath("examples/node_modules"), join(folder, "node_modules"));
  return folder;
}

/** A block that begins with a file's name is saved, `sh` must succeed, and `text` must be part of what it printed. */
async function follow(guide: string, variables: NodeJS.ProcessEnv = {}) {
  const cwd = readersFolder();
  const env = { ...process.env, ...variables, CLI, PATH: join(cwd, "bin") + delimiter + process.env.PATH };
  const run = async (script: string) => (await promisify(execFile)("sh", ["-ec", script], { cwd, env })).stdout;
  const printed: string[] = [];
  const commands: string[] = [];
  for (const { language, code, fenceLine } of blocksOf(readPage(`docs/guides/${guide}.md`))) {
    const file = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(code)?.[1];
    if (file) writeFileSync(join(cwd, file), code);
    else if (language === "text") expect(printed.at(-1)).toContain(code);
    else {
      expect(language, `the block at line ${fenceLine} is neither run nor saved`).toBe("sh");
      commands.push(code);
      printed.push(await run(code));
    }
  }
  return { cwd, commands, printed, run };
}

test("these are all the guides", () => {
  const names = ["campaign", "compare-vendors", "own-program", "release-gate"];
  expect(pagesIn("docs/guides").map(({ name }) => name)).toEqual(names.map((name) => `docs/guides/${name}.md`));
});

test("comparing vendors sends each clip once, and ends in a table of all systems", async () => {
  const [openai, gemini] = await Promise.all([mockService("openai"), mockService("gemini")]);
  onTestFinished(async () => void (await Promise.all([openai.close(), gemini.close()])));
  const { cwd, printed } = await follow("compare-vendors", {
    OPENAI_BASE_URL: openai.url,
    OPENAI_API_KEY: "a-mock-key",
    GOOGLE_GEMINI_BASE_URL: gemini.url,
    GEMINI_API_KEY: "a-mock-key",
  });
  expect([openai.sessions.length, gemini.sessions.length]).toEqual([4, 4]);
  for (const word of ["current", "openai", "gemini", "Translation", "Latency"]) expect(printed.at(-1)).toContain(word);
  expect(readFileSync(join(cwd, "results/report.html"), "utf8")).toContain("Guten Tag");
});

test("entering a campaign gives each track's scores, a table and figures", async () => {
  const { cwd, printed } = await follow("campaign");
  const labels = ["characTER", "StreamLAAL", "SubER"];
  expect(printed.slice(0, 3)).toEqual(labels.map((label) => expect.stringContaining(label)));
  expect(readFileSync(join(cwd, "table.tex"), "utf8")).toContain("\\begin{table*}");
  expect(readdirSync(join(cwd, "figures"))).toContain("bleu-against-long-yaal.svg");
});

test("the gate passes a better candidate, and fails when the two change places", async () => {
  const { commands, printed, run } = await follow("release-gate");
  expect(printed.at(-1)).toContain("fluent wins");
  const swapped = commands.join("").replace(/fluent|literal/g, (name) => (name === "fluent" ? "literal" : "fluent"));
  await expect(run(swapped)).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining("is worse than") });
});

test("the programs print their scores", async () => {
  const { printed } = await follow("own-program");
  // With the full stop, 6 of 7 tokens match, 4 of 6 pairs, 2 of 5 triples and 1 of 4 runs of four.
  expect(Number.parseFloat(printed[0]!)).toBeCloseTo(100 * ((6 / 7) * (4 / 6) * (2 / 5) * (1 / 4)) ** 0.25, 9);
  expect(printed[0]).toMatch(/piper.+espeak.+'asr-chrf': \d/s);
  expect(JSON.parse(printed[1]!).samples[0].scores.chrf).toBeGreaterThan(0);
});
