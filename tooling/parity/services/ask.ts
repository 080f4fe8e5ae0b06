// Runs the vendors' own clients, which talk to a mock in the calling process.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { repositoryPath, workPath } from "../../paths.ts";
import { folderWith } from "../../testing/folders.ts";

const CLIENTS = ["openai@7.82.1", "@google/genai@2.32.0", "ws@8.23.4"];

/** Outside the repository, so that its lockfile holds no vendor's code. */
function clientsFolder(): string {
  const folder = workPath("node", "services");
  const stamp = join(folder, "installed.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === CLIENTS.join()) return folder;
  mkdirSync(folder, { recursive: true });
  const args = ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--loglevel=error", ...CLIENTS];
  execFileSync("npm", args, { cwd: folder, stdio: ["ignore", 2, 2] });
  writeFileSync(stamp, CLIENTS.join());
  return folder;
}

/** Not `askPython`, which would block the mock in this process. The client gets none of the user's keys or proxies. */
export async function askScript(program: string, script: string, question: object) {
  const args = [repositoryPath("tooling/parity/services", script), JSON.stringify(question)];
  const options = { cwd: clientsFolder(), env: { HOME: folderWith({}) }, timeout: 120_000 };
  return JSON.parse((await promisify(execFile)(program, args, options)).stdout);
}
