import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { SystemError } from "@openstbench/core";
import { checkOutFolder } from "../cli/deliver.ts";

/** Between single quotes a shell reads nothing but the closing quote. */
const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Submits this very command, less `--slurm`, with the resources that OpenSTBench asks for. */
export function submitToSlurm(folder: string): void {
  const command = [process.execPath, ...process.argv.slice(1).filter((word) => word !== "--slurm")];
  // Directives have their own quoting rules, so none holds a path: the log's is relative to where sbatch is called.
  const lines = [
    "#!/bin/bash",
    "#SBATCH --job-name=openstbench-latency",
    "#SBATCH --time=02:00:00",
    "#SBATCH --gres=gpu:1",
    "#SBATCH --cpus-per-task=4",
    "#SBATCH --output=slurm.log",
    `cd ${quoted(process.cwd())} || exit`,
    `exec ${command.map(quoted).join(" ")}`,
  ];
  const file = resolve(folder, "run.sh");
  checkOutFolder(folder);
  mkdirSync(folder, { recursive: true });
  // For the owner alone, since a server's address may hold a password.
  writeFileSync(file, `${lines.join("\n")}\n`, { mode: 0o700 });

  const { status, error } = spawnSync("sbatch", [file], { cwd: folder, stdio: ["ignore", "inherit", "inherit"] });
  if (status === 0) return;
  const problem = error ? `sbatch could not be started (${error.message})` : `sbatch ended with status ${status}`;
  throw new SystemError({ file, problem, remedy: "The script is written. Adapt it to your cluster, and submit it." });
}
