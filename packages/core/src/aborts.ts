// One signal may serve thousands of calls. A listener for each would make Node warn of a leak, and on Node 20
// `AbortSignal.any` is one.
const waitingOn = new WeakMap<AbortSignal, Set<() => void>>();

function giveUpAll(this: AbortSignal): void {
  for (const giveUp of waitingOn.get(this)!) giveUp();
}

/** Stops waiting for `work` when the signal fires. The work may never settle, or may go on for others. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(signal.reason);
    const waiting = waitingOn.get(signal) ?? new Set();
    waitingOn.set(signal, waiting.add(giveUp));
    signal.addEventListener("abort", giveUpAll);
    work.then(resolve, reject).finally(() => {
      waiting.delete(giveUp);
      // Node keeps a timeout's signal, and a derived one, in memory for as long as it has a listener.
      if (waiting.size === 0) signal.removeEventListener("abort", giveUpAll);
    });
    if (signal.aborted) giveUp();
  });
}
