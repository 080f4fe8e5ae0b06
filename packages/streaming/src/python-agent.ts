import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { OptionError } from "@openstbench/core";
import { checkOptionNames, messageOf, optionWord } from "@openstbench/core/internal";
import { shippedFile } from "@openstbench/core/internal/node";
import { fromBase64, toBase64 } from "./agent.ts";
import { AgentProcess } from "./child.ts";
import { ReportedFailure } from "./failure.ts";
import { pollingDriver, type Turn } from "./polling.ts";
import { OWN_GROUP } from "./process-groups.ts";
import { scriptDigest } from "./script-digest.ts";
import { drivenBy, type StreamingSystem } from "./system.ts";

/** The Python file and the class of the agent, and the interpreter that runs them in a process of its own. */
export type PythonAgentOptions = {
  readonly script: string;
  /** Built once, with no arguments. */
  readonly className: string;
  /** The interpreter that has the agent's packages. Default: `python3`, or `python` on Windows. */
  readonly python?: string;
  /** The folder that the agent runs in. Default: the current one, from which `script` starts either way. */
  readonly cwd?: string;
};

const REPLY_MARK = "reply ";

/** A line from `python/host.py`. */
type Reply = {
  readonly error?: string;
  readonly finished?: boolean;
  readonly text?: string;
  /** Base64 of float32 samples. */
  readonly audio?: string;
  readonly sampleRate?: number;
  readonly transcript?: string;
  readonly modelSeconds?: number;
};

function turnOf({ finished = false, text, audio, sampleRate, transcript, modelSeconds }: Reply): Turn {
  if (audio === undefined) return { output: text, finished, modelSeconds };
  const output = { audio: { samples: fromBase64(audio), sampleRate: sampleRate! }, transcript };
  return { output, finished, modelSeconds };
}

async function startHost({ script, className, python, cwd }: Required<PythonAgentOptions>) {
  const hostScript = shippedFile(
    "@openstbench/streaming",
    "host.py",
    () => new URL("../python/host.py", import.meta.url),
  );
  const child = spawn(python, [hostScript, resolve(script), className], {
    cwd,
    stdio: ["pipe", "pipe", "inherit"],
    detached: OWN_GROUP,
  });
  await once(child, "spawn").catch((cause) => {
    const problem = `${python} could not be started (${messageOf(cause)})`;
    const remedy = `Name the interpreter that runs the agent, with ${optionWord("python")}.`;
    throw new OptionError({ problem, remedy }, { cause });
  });
  const host = new AgentProcess<Reply>(child, () => child.stdin.end());
  // A failure to write means that the process has ended, which `reply` reports.
  child.stdin.on("error", () => {});
  createInterface(child.stdout).on("line", (line) => {
    // Anything else was printed before the host took over the stream, by a wrapper or a site script.
    if (line.startsWith(REPLY_MARK)) host.receive(JSON.parse(line.slice(REPLY_MARK.length)));
  });
  return { host, stdin: child.stdin };
}

/** Runs an agent written for OpenSTBench's Python package, unchanged. That package need not be installed. */
export function pythonAgent(options: PythonAgentOptions): StreamingSystem<AsyncDisposable> {
  checkOptionNames("pythonAgent", options, ["script", "className", "python", "cwd"]);
  const { script, className, cwd = ".", python = process.platform === "win32" ? "python" : "python3" } = options;
  return {
    identity: async () => ({ script: await scriptDigest(script, { cwd }), className, python }),
    async connect(signal) {
      const { host, stdin } = await startHost({ script, className, python, cwd });
      await host.loaded(signal, ({ error }) => {
        const remedy = `Check the class name, and that ${python} has the agent's packages (${optionWord("python")} picks another).`;
        if (error !== undefined) throw new OptionError({ file: script, problem: error, remedy });
      });

      async function ask(request: object, signal: AbortSignal): Promise<Reply> {
        stdin.write(`${JSON.stringify(request)}\n`);
        const reply = await host.reply(signal);
        if (reply.error === undefined) return reply;
        throw new ReportedFailure({ skipped: "agent-error", reason: `the agent raised ${reply.error}` });
      }

      const driver = pollingDriver({
        reset: (limit) => ask({ reset: true }, limit.signal),
        turn: async (chunk, limit) =>
          turnOf(await ask(chunk ? { ...chunk, samples: toBase64(chunk.samples) } : {}, limit.signal)),
      });
      return { ...drivenBy(driver), close: () => host.close() };
    },
  };
}
