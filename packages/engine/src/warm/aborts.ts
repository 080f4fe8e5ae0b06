// One signal may serve thousands of calls. A listener for each would make Node warn of a leak, and on Node 20
// `AbortSignal.any` is one.
const listenersOf = new WeakMap<AbortSignal, Set<() => void>>();

/** Gives the function that stops listening. */
export function whenAborted(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (signal === undefined || signal.aborted) return () => {};
  const listeners = listenersOf.get(signal) ?? listenTo(signal);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function listenTo(signal: AbortSignal): Set<() => void> {
  const listeners = new Set<() => void>();
  listenersOf.set(signal, listeners);
  signal.addEventListener("abort", () => {
    for (const listener of listeners) listener();
  });
  return listeners;
}

/** Stops waiting for `work` at an abort, and leaves it to go on for whoever else waits. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stopListening = whenAborted(signal, () => reject(signal?.reason));
    work.then(resolve, reject).then(stopListening, stopListening);
  });
}
