import type { WorkContext } from "@openstbench/core";

/** Starts `work` on first use and keeps its result. A failure is not kept, so the next use tries again. */
export function lazy<T>(work: (context: WorkContext) => Promise<T>) {
  let pending: Promise<T> | undefined;
  return {
    get isStarted(): boolean {
      return pending !== undefined;
    },
    get(context: WorkContext = {}): Promise<T> {
      pending ??= work(context).catch((error: unknown) => {
        pending = undefined;
        throw error;
      });
      return pending;
    },
    /** Forgets the result, and gives it if there was one. */
    async take(): Promise<T | undefined> {
      const taken = pending;
      pending = undefined;
      return taken?.catch(() => undefined);
    },
  };
}
