import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { ModelError, type Outcome, type Sample, SystemError, type WorkContext } from "@openstbench/core";
import { disposable, Pool, takingTurns } from "@openstbench/core/internal";
import { type ModuleResolver, resolveModule } from "./descriptions.ts";
import { type ChildJob, type ChildReply, type ChildRequest, unpackError } from "./measuring/messages.ts";
import type { Runner, RunnerJob, RunnerSession } from "./measuring/runner.ts";
import { startChild } from "./start-child.ts";

class Crash extends ModelError {
  constructor(status: number | null, signal: string | null) {
    super({
      problem: `the model's process ended with ${signal ?? `status ${status}`}`,
      remedy: "If it ran out of memory, choose a smaller model or free some.",
    });
  }
}

export const isCrash = (error: unknown): boolean => error instanceof Crash;

/** An idle process does not keep the program from ending, and ends with it. */
function setAwaited(child: ChildProcess, isAwaited: boolean): void {
  for (const handle of [child, child.channel]) handle?.[isAwaited ? "ref" : "unref"]();
}

/** One model's process. It is started by the first request, and again by the first after it has died. */
class ModelProcess {
  /** With one request under way at a time, a crash or an abort costs only the request that caused it. */
  readonly #inTurn = takingTurns();
  #child: ChildProcess | undefined;
  #lastRequestId = 0;
  #isClosed = false;

  measure(job: ChildJob, samples: readonly Sample[], context: WorkContext): Promise<Outcome<unknown>[]> {
    return this.#inTurn(() => this.#ask({ id: ++this.#lastRequestId, job, samples }, context), context.signal);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const child = this.#child;
    if (!child?.kill("SIGKILL")) return;
    setAwaited(child, true);
    await once(child, "exit");
  }

  #start(): ChildProcess {
    const child = startChild();
    const forget = () => {
      if (this.#child === child) this.#child = undefined;
    };
    return child.on("exit", forget).on("error", forget);
  }

  #ask(request: ChildRequest, { signal, onProgress }: WorkContext): Promise<Outcome<unknown>[]> {
    if (this.#isClosed) throw new SystemError({ problem: "the model's session was closed", remedy: "Open another." });
    this.#child ??= this.#start();
    const child = this.#child;
    setAwaited(child, true);
    const onAbort = () => child.kill("SIGKILL");
    signal?.addEventListener("abort", onAbort);
    let stopListening = () => {};
    return new Promise<Outcome<unknown>[]>((resolve, reject) => {
      const onMessage = (reply: ChildReply) => {
        // An answer that crosses an abort is dropped, so that the next request waits for the dying child's exit.
        if (reply?.id !== request.id || signal?.aborted) return;
        if ("progress" in reply) onProgress?.(reply.progress);
        else if ("outcomes" in reply) resolve(reply.outcomes);
        else reject(unpackError(reply.error));
      };
      const onExit = (code: number | null, killedBy: string | null) =>
        reject(signal?.aborted ? signal.reason : new Crash(code, killedBy));
      const onError = (cause: Error) => {
        const problem = `cannot start a process for the model: ${cause.message}`;
        reject(new SystemError({ problem, remedy: "Check the limits on memory and processes." }, { cause }));
      };
      child.on("message", onMessage).on("exit", onExit).on("error", onError);
      stopListening = () => child.off("message", onMessage).off("exit", onExit).off("error", onError);
      // A send fails only if the child has died, which `onExit` reports.
      child.send(request, () => {});
    }).finally(() => {
      stopListening();
      if (!this.#isClosed) setAwaited(child, false);
      signal?.removeEventListener("abort", onAbort);
    });
  }
}

const newPool = () => new Pool<ModelProcess>((held) => held.close());
const sharedProcesses = newPool();

function openSession(
  { description, targetLang, signature, model }: RunnerJob,
  resolver: ModuleResolver,
  processes: Pool<ModelProcess>,
): RunnerSession {
  const job = { description, targetLang, signature, url: resolver(description.module) };
  // A child reads relative paths from the folder that it was started in.
  const key = model === undefined ? job : `${process.cwd()}\n${model}`;
  const take = () => processes.lease(key, () => new ModelProcess());
  let lease: ReturnType<typeof take> | undefined = take();
  return {
    measure(samples, context = {}) {
      lease ??= take();
      return lease.held.measure(job, samples, context);
    },
    async close() {
      const taken = lease;
      lease = undefined;
      await taken?.release();
    },
  };
}

const runnerOn = (processes: Pool<ModelProcess>, resolver: ModuleResolver): Runner => ({
  concurrency: 1,
  open: (job) => disposable(openSession(job, resolver, processes)),
});

/**
 * Runs each model in a process of its own, which the open sessions of that model share. Inference blocks its thread and
 * cannot be interrupted, so only a process keeps the caller's event loop free, makes aborting immediate, and hands all
 * of a model's memory back.
 */
export function childProcessRunner(resolver: ModuleResolver = resolveModule): Runner {
  return runnerOn(sharedProcesses, resolver);
}

/** The same with processes of its own, which nobody else's abort kills and nobody else's lease keeps alive. */
export const ownProcessRunner = (resolver: ModuleResolver): Runner => runnerOn(newPool(), resolver);
