import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { COLUMNS, spellOptions } from "@openstbench/core/internal";
import { loadInputs } from "@openstbench/dataset/internal";
import { childProcessRunner } from "@openstbench/engine";
import { runSuite } from "@openstbench/suite";
import { expect, onTestFinished, test } from "vitest";
import { repositoryPath } from "../../../../tooling/paths.ts";
import { runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { score } from "../score.ts";
import { COMMAND_LINE_WORDS, wordsOfCommand } from "./option-words.ts";

/** A metric that skips each sample with a library's remedy, and says in which process that was made. */
const PLUGIN = `import { loadSystems } from "${pathToFileURL(repositoryPath("packages/dataset/dist/index.js"))}";
export default { id: "far", label: "Far", dimension: "speech", better: "lower", needs: [], reads: [], costly: {},
  signature: () => "far", aggregate: () => 0,
  async measure(samples) {
    const { fault } = await loadSystems({}).catch((error) => error);
    return samples.map(() => ({ skipped: "far", reason: process.argv[1].slice(-8) + ": " + fault.remedy }));
  } };`;

/** The column's title looks like a flag, and must stay as it is. */
const SET = "id,source,hypothesis,--limit\n1,这是一个句子,今天天气很好,One whole sentence is here.\n";

const workspace = () => folderWith({ "set.csv": SET, "far.mjs": PLUGIN });

test("the command line names flags in what it prints and stores, and in a model's process", async () => {
  const cwd = workspace();
  const { stderr } = await runCli("score set.csv --plugin far.mjs --metrics far --out run".split(" "), { cwd });
  const stored = (name: string) => readFileSync(join(cwd, "run", name), "utf8");
  expect(stderr).toContain("Pass --target-lang zh");
  expect(stored("result.json")).toContain("pass --column hypothesis=NAME");
  expect(stored("samples.jsonl")).toContain(
    "child.js: Give a manifest, or inputs such as --reference and --hypothesis.",
  );
});

test("a program reads options for the same run", async () => {
  const folder = workspace();
  const inputs = await loadInputs({ manifest: join(folder, "set.csv") });
  const runner = childProcessRunner();
  const { result, samples } = await score({ ...inputs, plugins: [join(folder, "far.mjs")], metrics: ["far"], runner });
  const said = result.warnings.map(({ message }) => message).join("\n");
  expect(said).toContain('Pass targetLang: "zh"');
  expect(said).toMatch(/under "--limit" .* pass columns: { hypothesis: "NAME" }/);
  expect(samples[0]!.skipped?.far?.reason).toBe(
    'child.js: Give a manifest, or inputs such as "references" and "hypotheses".',
  );
});

test("a suite names its keys, while the rest of the program still names options", async () => {
  const suite = { sets: { a: { path: "set.csv", split: "dev" } }, systems: { s: { command: [process.execPath] } } };
  const folder = folderWith({ "set.csv": SET, "suite.yaml": JSON.stringify(suite) });
  await expect(runSuite(join(folder, "suite.yaml"), { out: join(folder, "out") })).rejects.toThrow(
    "with layout, or leave out split.",
  );
  await expect(loadInputs({ manifest: join(folder, "set.csv"), split: "dev" })).rejects.toThrow(
    'with "layout", or leave out "split".',
  );
  expect(await wordsOfCommand("bench")).toMatchObject({ resampleBy: "resample_by", keepSilence: "--keep-silence" });
});

test.for([
  [{}, 'needs asrText and references, which no sample has\n  Add "targetAudio" or "asrText" and "references" to'],
  [COMMAND_LINE_WORDS, "needs asr_text and reference, which no sample has\n  Give --target-audio or --asr-text and"],
  [{ ...COMMAND_LINE_WORDS, ...COLUMNS }, "no sample has\n  Add target_audio or asr_text and reference to"],
] as const)("a field that is lacking is named as its caller gives it (%#)", async ([words, message]) => {
  spellOptions(words);
  onTestFinished(() => spellOptions({}));
  const systems = [{ name: "mine", samples: [{ id: "1", hypothesis: "a" }] }];
  await expect(score({ systems, metrics: ["asr-bleu"] })).rejects.toThrow(message);
});
