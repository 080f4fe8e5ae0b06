import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Result } from "@openstbench/core";
import { CLI } from "../paths.ts";

export type CliOptions = { readonly cwd?: string; readonly env?: NodeJS.ProcessEnv; readonly input?: string };

export type CliOutcome = { readonly status: number | null; readonly stdout: string; readonly stderr: string };

/** Starts the built command line, for a test that signals it. */
export function startCli(args: readonly string[], { cwd, env, input }: CliOptions = {}) {
  const child: ChildProcess = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  child.stdin!.on("error", () => {}).end(input);
  const ended = Promise.all([once(child, "exit"), text(child.stdout!), text(child.stderr!)]);
  return { child, outcome: ended.then(([[status], stdout, stderr]): CliOutcome => ({ status, stdout, stderr })) };
}

export const runCli = (args: readonly string[], options?: CliOptions): Promise<CliOutcome> =>
  startCli(args, options).outcome;

/** The result of a command that must succeed. */
export async function resultOfCli(args: readonly string[], options?: CliOptions): Promise<Result> {
  const { status, stdout, stderr } = await runCli([...args, "--format", "json"], options);
  if (status !== 0) throw new Error(`openstbench ${args.join(" ")} ended with status ${status}:\n${stderr}`);
  return JSON.parse(stdout);
}
