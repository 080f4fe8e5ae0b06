import type { WorkContext } from "@openstbench/core";

/** Starts `work` on first use and keeps its result. A failure is not kept, so the next use tries again. */
export function lazy<T>(work: (context: WorkContext) => Promise<T>) {
  let pending: Promise<T> | undefined;
  let starterSignal: AbortSignal | undefined;
  function get(context: WorkContext = {}): Promise<T> {
    if (pending === undefined) {
      starterSignal = context.signal;
      const started = work(context).catch((error: unknown) => {
        if (pending === started) pending = undefined; // After `take`, newer work may be pending.
        throw error;
      });
      pending = started;
      return started;
    }
    // If the caller who started the work aborts it, the others start it again.
    const signal = starterSignal;
    return pending.catch((error: unknown) =>
      signal?.aborted && !context.signal?.aborted ? get(context) : Promise.reject(error),
    );
  }
  return {
    get isStarted(): boolean {
      return pending !== undefined;
    },
    get,
    /** Forgets the result, and gives it if there was one. */
    async take(): Promise<T | undefined> {
      const taken = pending;
      pending = undefined;
      return taken?.catch(() => undefined);
    },
  };
}
