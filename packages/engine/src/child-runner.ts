import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { ModelError, type Outcome, type Sample, SystemError, type WorkContext } from "@openstbench/core";
import { type ModuleResolver, resolveModule } from "./descriptions.ts";
import { type ChildReply, type ChildRequest, unpackError } from "./measuring/messages.ts";
import type { Runner, RunnerJob, RunnerSession } from "./measuring/runner.ts";

const LOADER_FLAG = /^--(import|require|loader|experimental-loader)(=|$)/;

/** The child needs our module loaders, as for TypeScript, but not `--eval` or `--inspect`. */
const loaderFlags = () =>
  process.execArgv.filter(
    (flag, index, all) => LOADER_FLAG.test(flag) || LOADER_FLAG.exec(all[index - 1] ?? "")?.[2] === "",
  );

function crashError(code: number | null, signal: string | null): ModelError {
  return new ModelError({
    problem: `the model's process ended with ${signal ?? `status ${code}`}`,
    remedy: "If it ran out of memory, choose a smaller model or free some.",
  });
}

class ChildSession implements RunnerSession {
  #child: ChildProcess | undefined;
  readonly #job: Omit<ChildRequest, "samples">;

  constructor({ description, targetLang }: RunnerJob, resolver: ModuleResolver) {
    this.#job = { description, targetLang, url: resolver(description.module) };
  }

  #start(): ChildProcess {
    const child = fork(fileURLToPath(new URL("../dist/child.js", import.meta.url)), {
      execArgv: loaderFlags(),
      serialization: "advanced",
      // Whatever a metric prints must stay out of our standard output.
      stdio: ["ignore", 2, 2, "ipc"],
    });
    const forget = () => {
      if (this.#child === child) this.#child = undefined;
    };
    return child.on("exit", forget).on("error", forget);
  }

  measure(samples: readonly Sample[], { signal, onProgress }: WorkContext = {}): Promise<Outcome<unknown>[]> {
    signal?.throwIfAborted();
    this.#child ??= this.#start();
    const child = this.#child;
    const onAbort = () => child.kill("SIGKILL");
    signal?.addEventListener("abort", onAbort);
    let stopListening = () => {};
    return new Promise<Outcome<unknown>[]>((resolve, reject) => {
      const onMessage = (reply: ChildReply) => {
        if ("progress" in reply) onProgress?.(reply.progress);
        else if ("outcomes" in reply) resolve(reply.outcomes);
        else reject(unpackError(reply.error));
      };
      const onExit = (code: number | null, killedBy: string | null) =>
        reject(signal?.aborted ? signal.reason : crashError(code, killedBy));
      const onError = (cause: Error) => {
        const problem = `cannot start a process for the model: ${cause.message}`;
        reject(new SystemError({ problem, remedy: "Check the limits on memory and processes." }, { cause }));
      };
      child.on("message", onMessage).on("exit", onExit).on("error", onError);
      stopListening = () => child.off("message", onMessage).off("exit", onExit).off("error", onError);
      // A send fails only if the child has died, which `onExit` reports.
      child.send({ ...this.#job, samples } satisfies ChildRequest, () => {});
    }).finally(() => {
      stopListening();
      signal?.removeEventListener("abort", onAbort);
    });
  }

  async close(): Promise<void> {
    const child = this.#child;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
}

/**
 * Runs each model in a process of its own. Inference blocks its thread and cannot be interrupted, so only this keeps
 * the caller's event loop free, makes aborting immediate, and hands all of a model's memory back.
 */
export function childProcessRunner(resolver: ModuleResolver = resolveModule): Runner {
  return { concurrency: 1, open: (job) => new ChildSession(job, resolver) };
}
