// Runs a user's program: from an argument list, never through a shell, and with limits on its time and its output.
import { spawn } from "node:child_process";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { OptionError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import { endWithUs, isSecretName, OWN_GROUP, sampleFailure, withoutKeys } from "@openstbench/streaming/internal";
import { pathFrom } from "../file/read-suite.ts";

/** No translation of one sample is as long. */
export const MOST_TEXT_BYTES = 1_000_000;
const MOST_MESSAGE_BYTES = 100_000_000;
const KEPT_MESSAGE_BYTES = 8192;
const QUOTED_CHARACTERS = 300;
/** A process that has left the program's group may hold its pipes open for ever. */
const DRAIN_MS = 500;
const WINDOWS_ENDINGS = process.platform === "win32" ? [".exe", ".com"] : [];

export const SCRIPT = /\.(py|[cm]?[jt]s|sh|bash|rb|pl|r|jl|lua)$/i;

export const isPath = (program: string) => /[/\\]/.test(program);

/** A program's name stays as it is, to be looked up in PATH. */
export const programFrom = (folder: string, program: string) => (isPath(program) ? pathFrom(folder, program) : program);

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Throws unless the program can be started from `folder`, and the script that follows it exists. */
export function checkProgram([program, ...args]: readonly string[], folder: string): void {
  const here = pathFrom(folder, program!);
  const places = isPath(program!)
    ? [here]
    : (process.env.PATH ?? "").split(delimiter).map((it) => resolve(folder, it, program!));
  if (!places.some((path) => ["", ...WINDOWS_ENDINGS].some((ending) => isRunnable(path + ending)))) {
    const name = program!.split(" ")[0]!;
    const fault = (problem: string, remedy: string) => new OptionError({ problem, remedy });
    if (name !== program && !existsSync(here)) {
      throw fault(`the program "${name} …" is not found`, "Give each argument its own item, as in [python, run.py].");
    }
    if (!existsSync(here))
      throw fault(`the program ${program} is not found`, "Install it, or give its path from the suite's folder.");
    if (!isPath(program!))
      throw fault(`the program ${program} is not in PATH`, `Write ./${program} for the one beside the suite.`);
    throw fault(`${program} cannot be run`, "Make it executable, or put its interpreter before it.");
  }
  const first = args.find((word) => !word.startsWith("-")) ?? "";
  if (SCRIPT.test(first) && !/[\s{]/.test(first) && !existsSync(pathFrom(folder, first))) {
    throw new OptionError({ problem: `there is no script ${first}`, remedy: "Give its path from the suite's folder." });
  }
}

type Running = {
  readonly folder: string;
  /** Ends the program, whose run then fails with the signal's reason. */
  readonly signal: AbortSignal;
  /** Without this, what it prints is only a message, like its standard error. */
  readonly printsText?: boolean;
};

/** Gives what the program printed. A crash, or printing without end, is a sample's failure. */
export function runProgram([program, ...args]: readonly string[], { folder, signal, printsText }: Running) {
  signal.throwIfAborted();
  return new Promise<string>((resolvePrinted, reject) => {
    const notStarted = (error: unknown) =>
      reject(sampleFailure("agent-exited", `the program could not be started (${codeOf(error)})`, NOT_STARTED));
    let child: ReturnType<typeof start>;
    const start = () =>
      spawn(programFrom(folder, program!), args, {
        cwd: folder,
        // A program that uses these libraries is not the command line, and has none of its flags.
        env: { ...process.env, OPENSTBENCH_OPTION_WORDS: undefined },
        detached: OWN_GROUP,
        stdio: ["ignore", "pipe", "pipe"],
      });
    try {
      child = start();
    } catch (error) {
      return notStarted(error);
    }
    child.on("error", notStarted);
    if (child.pid === undefined) return;

    const kill = endWithUs(child);
    const text: Buffer[] = [];
    const bytes = { text: 0, messages: 0 };
    let lastMessages = Buffer.alloc(0);
    const printsTooMuch = () => bytes.text > MOST_TEXT_BYTES || bytes.messages > MOST_MESSAGE_BYTES;
    const onMessage = (chunk: Buffer) => {
      bytes.messages += chunk.length;
      lastMessages = Buffer.concat([lastMessages, chunk]).subarray(-KEPT_MESSAGE_BYTES);
      if (printsTooMuch()) kill();
    };
    const onText = (chunk: Buffer) => {
      bytes.text += chunk.length;
      if (printsTooMuch()) kill();
      else text.push(chunk);
    };
    child.stdout.on("data", printsText ? onText : onMessage);
    child.stderr.on("data", onMessage);
    signal.addEventListener("abort", kill);

    let drained: NodeJS.Timeout | undefined;
    child.once("exit", () => {
      signal.removeEventListener("abort", kill);
      // After the timer the pipes get one more turn, in case this process was kept from reading them.
      drained = setTimeout(() => setImmediate(() => [child.stdout, child.stderr].map((it) => it.destroy())), DRAIN_MS);
    });
    child.once("close", (status, killedBy) => {
      clearTimeout(drained);
      if (printsTooMuch()) reject(sampleFailure("bad-output", "the program prints without end", ENDLESS));
      else if (status === 0) resolvePrinted(Buffer.concat(text).toString());
      else if (signal.aborted) reject(signal.reason);
      else {
        const how = killedBy ? `was killed by ${killedBy}` : `ended with status ${status}`;
        reject(crash(how, withoutKeys(lastMessages.toString(), keysAmong(args))));
      }
    });
  });
}

const NOT_STARTED = "Check its first line, and that no argument is over-long or holds a zero byte.";
const ENDLESS = "It must end when its work is done.";

/** Node's own message may quote an argument. */
const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? messageOf(error);

/** The values of such arguments as `--api-key VALUE` and `TOKEN=VALUE`. */
const keysAmong = (args: readonly string[]): string[] =>
  args.flatMap((word, index) => {
    const [, name = "", value] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
    const flag = args[index - 1] ?? "";
    return isSecretName(name) ? value! : /^-[\w-]+$/.test(flag) && isSecretName(flag) ? word : [];
  });

function crash(how: string, lastMessages: string): Error {
  const lines = lastMessages.split(/[\r\n]+/);
  // A stack trace ends with its frames in Node, and with its cause in Python.
  const said = (lines.findLast((line) => /^\S*(error|exception)\b/i.test(line)) ?? lines.join(" "))
    .replace(/\s+/g, " ")
    .trim();
  const quoted = said.length > QUOTED_CHARACTERS ? `…${said.slice(-QUOTED_CHARACTERS)}` : said;
  return sampleFailure("agent-exited", `the program ${how}${quoted && `: ${quoted}`}`, "Run it by itself to see more.");
}
