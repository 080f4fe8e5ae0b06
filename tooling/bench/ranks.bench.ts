// The tests of all pairs of 20 systems, beside a build that tests each only against the baseline.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Result } from "@openstbench/core";
import { seededRandom } from "@openstbench/core/internal";
import { dataLines } from "../parity/text-cases.ts";
import { CLI, repositoryPath, workPath } from "../paths.ts";
import { type Benchmark, type Row, race, timeProcess } from "./harness.ts";

const SYSTEMS = 20;
const LINES = 2000;

/** The last commit that has no ranks. */
const PEER_COMMIT = "e1b5116";

function peerCli(): string {
  const folder = workPath(`build-${PEER_COMMIT}`);
  const cli = join(folder, relative(repositoryPath(), CLI));
  if (existsSync(cli)) return cli;
  mkdirSync(folder, { recursive: true });
  const archive = execSync(`git archive ${PEER_COMMIT}`, { cwd: repositoryPath(), maxBuffer: 2 ** 30 });
  execSync("tar -x", { cwd: folder, input: archive });
  for (const step of ["install --frozen-lockfile", "build:js"])
    execSync(`npx -y pnpm@12.30.1 ${step}`, { cwd: folder });
  return cli;
}

/** Each system takes every line from one of three real ones. */
function inputFlags(): string[] {
  const folder = workPath("ranks");
  mkdirSync(folder, { recursive: true });
  const fileOf = (name: string, lines: readonly string[]) => {
    writeFileSync(join(folder, name), `${lines.slice(0, LINES).join("\n")}\n`);
    return join(folder, name);
  };
  const real = ["Online-B", "Online-W", "OpenNMT"].map((name) => dataLines(`wmt22/en-de/hyp.${name}.de`));
  const random = seededRandom(1);
  const mixed = () => real[0]!.map((_, line) => real[Math.floor(random() * real.length)]![line]!);
  const hypotheses = Array.from({ length: SYSTEMS }, (_, at) => ["--hypothesis", fileOf(`s${at}.txt`, mixed())]);
  return ["--reference", fileOf("ref.txt", dataLines("wmt22/en-de/ref.A.de")), ...hypotheses.flat()];
}

const figuresOf = ({ systems, comparisons }: Result) => [
  systems.flatMap(({ scores }) => Object.values(scores).map(({ value, interval }) => [value, interval])),
  comparisons.map(({ metric, system, p }) => `${metric} ${system} ${p}`).sort(),
];

const benchmark: Benchmark = async () => {
  const [peer, inputs] = [peerCli(), inputFlags()];
  const rows: Row[] = [];
  for (const test of ["bootstrap", "randomization"]) {
    const flags = [...inputs, "--metrics", "bleu,chrf++", "--target-lang", "de", "--test", test, "--format", "json"];
    const run = (cli: string) => timeProcess(process.execPath, [cli, "score", ...flags]);
    const raced = await race<string>({
      work: `All pairs of ${SYSTEMS} systems, ${LINES} lines, BLEU and chrF++, ${test}`,
      rounds: 5,
      ours: () => run(CLI),
      peers: [{ name: `one baseline at ${PEER_COMMIT}`, targetRatio: 0.5, run: () => run(peer) }],
      checkAgreement(ours, theirs) {
        assert.equal((JSON.parse(ours) as Result).pairs?.length, SYSTEMS * (SYSTEMS - 1));
        assert.deepEqual(figuresOf(JSON.parse(ours)), figuresOf(JSON.parse(theirs)));
      },
    });
    rows.push(...raced);
  }
  return rows;
};

export default benchmark;
