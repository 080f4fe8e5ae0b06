// The process behind `scriptAgent`: loads the user's module, then records each sample that it is sent.
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isOpenSTBenchError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { createJiti } from "jiti";
import { describedSkip } from "./failure.ts";
import { OWN_GROUP } from "./process-groups.ts";
import type { Job } from "./record.ts";
import type { HostReply, ScriptAgentOptions } from "./script-agent.ts";
import { type AnyAgent, type Connection, isAgentClass, systemOf } from "./system.ts";
import { TimeLimit } from "./time-limit.ts";

const send = (reply: HostReply) => process.send?.(reply);

async function load({ script, exportName, aliases }: ScriptAgentOptions): Promise<Connection> {
  const jiti = createJiti(import.meta.url, { alias: { ...aliases }, interopDefault: false });
  const exported = await jiti.import<Record<string, unknown>>(script);
  const names = Object.keys(exported);
  const name = exportName ?? (names.length === 1 ? names[0]! : "default");
  // A CommonJS module may be the agent itself, or hold its names under `default`.
  const value =
    typeof exported === "function" && exportName === undefined
      ? exported
      : (exported[name] ?? (exported.default as Record<string, unknown> | undefined)?.[name]);
  if (value === undefined) throw new Error(`it has no export named ${name}; it has ${names.join(", ") || "none"}`);
  return systemOf(isAgentClass(value) ? new value() : (value as AnyAgent)).connect();
}

let betweenSamples = false;

async function answer(connection: Connection, job: Job): Promise<void> {
  betweenSamples = false;
  const unlimited = new TimeLimit(Number.POSITIVE_INFINITY);
  const reply = await connection.record(job, unlimited).then(
    (recording) => ({ recording }),
    (error) => ({ failure: describedSkip(error) }),
  );
  betweenSamples = true;
  unlimited.end();
  await setImmediate();
  send(reply);
}

/** A fault in an agent's tidying up must not cost the next sample. */
function onStrayError(error: unknown): void {
  // Ending a sample aborts its signal, which rejects whatever the agent still had waiting on it.
  if (error instanceof Error && error.name === "AbortError") return;
  console.error(error);
  if (!betweenSamples) process.exit(1);
}

const group = OWN_GROUP ? -process.pid : process.pid;
// A busy agent keeps this thread from noticing that the parent was killed, so another thread looks out for that.
const orphanCheck = `process.ppid !== ${process.ppid} && process.kill(${group}, "SIGKILL")`;
new Worker(`setInterval(() => ${orphanCheck}, 1000)`, { eval: true }).unref();
process.on("disconnect", () => process.once("exit", () => process.kill(group, "SIGKILL")).exit());
// Both streams are the parent's standard error, whose reader may have gone.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
process.on("uncaughtException", onStrayError).on("unhandledRejection", onStrayError);

load(JSON.parse(process.argv[2]!)).then(
  (connection) => {
    process.on("message", (job: Job) => void answer(connection, job));
    send({ ready: true });
  },
  (error) => send({ unusable: isOpenSTBenchError(error) ? error.fault.problem : messageOf(error) }),
);
