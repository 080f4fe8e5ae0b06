import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";

export const PASSWORD = "open-sesame";

/** Waits for something that other processes bring about. */
export const until = (holds: () => boolean) => expect.poll(holds, { timeout: 120_000, interval: 20 }).toBe(true);

export async function kill(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
}

/** Starts a program that ends with the test. `printed()` is all that it has written so far. */
export function startProcess(program: string, args: readonly string[]) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (printed += data));
  onTestFinished(() => kill(child));
  return { child, printed: () => printed };
}

/** A Redis on loopback that keeps nothing on disk, so that a restart loses everything. */
export async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--requirepass", PASSWORD];

  let server: ChildProcess;
  async function start(): Promise<void> {
    const { child, printed } = startProcess("redis-server", [...args, "--dir", folderWith()]);
    await once(child, "spawn").catch((cause) => {
      throw new Error("These tests need redis-server on the PATH (Debian: apt-get install redis-server).", { cause });
    });
    server = child;
    await until(() => printed().includes("Ready to accept"));
  }
  await start();
  return { url: `redis://:${PASSWORD}@127.0.0.1:${port}`, start, stop: () => kill(server) };
}
