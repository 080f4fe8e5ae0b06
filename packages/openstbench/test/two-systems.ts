import { resultOfCli, runCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import vectors from "./vectors/two-systems.json" with { type: "json" };

export { vectors };

export const linesOf = (lines: readonly string[]) => `${lines.join("\n")}\n`;

/** A folder with `ref.txt`, `good.txt` and `bad.txt`, and the command line run in it with no network. */
export function twoSystems(moreFiles: Record<string, string | Uint8Array> = {}) {
  const cwd = folderWith({
    "ref.txt": linesOf(vectors.references),
    "good.txt": linesOf(vectors.good.lines),
    "bad.txt": linesOf(vectors.bad.lines),
    ...moreFiles,
  });
  const options = { cwd, env: { HF_HUB_OFFLINE: "1", HF_HOME: cwd, HF_HUB_CACHE: cwd } };
  return {
    cwd,
    options,
    run: (line: string, input?: string) => runCli(line.split(" "), { ...options, input }),
    resultOf: (line: string) => resultOfCli(line.split(" "), options),
  };
}

export const GOOD = "score --reference ref.txt --hypothesis good=good.txt";
export const BOTH = `${GOOD} --hypothesis bad=bad.txt`;
