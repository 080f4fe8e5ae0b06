/** A share in something that stays open while anyone has one. */
export type Lease<Held> = {
  readonly held: Held;
  /** Settles once what was last held under the same key has finished closing. */
  readonly ready: Promise<unknown>;
  /** The last release closes what is held. A second call does nothing. */
  release(): Promise<void>;
};

type Slot<Held> = { readonly held: Held; readonly ready: Promise<unknown>; leases: number };

/** Shares one model, or one model's process, among all who ask for the same key. */
export class Pool<Held> {
  readonly #slots = new Map<unknown, Slot<Held>>();
  readonly #closing = new Map<unknown, Promise<unknown>>();
  readonly #close: (held: Held) => Promise<unknown>;

  constructor(close: (held: Held) => Promise<unknown>) {
    this.#close = close;
  }

  lease(key: unknown, make: () => Held): Lease<Held> {
    const slot = this.#slots.get(key) ?? {
      held: make(),
      ready: Promise.allSettled([this.#closing.get(key)]),
      leases: 0,
    };
    this.#slots.set(key, slot);
    slot.leases++;
    let isReleased = false;
    const release = async () => {
      if (isReleased) return;
      isReleased = true;
      if (--slot.leases > 0) return;
      this.#slots.delete(key);
      const closing = slot.ready.then(() => this.#close(slot.held));
      this.#closing.set(key, closing);
      await closing.finally(() => this.#closing.get(key) === closing && this.#closing.delete(key));
    };
    return { held: slot.held, ready: slot.ready, release };
  }
}

/** Gives a function that runs work one piece at a time, in the order asked. Aborted work leaves the line at once. */
export function takingTurns() {
  let lastTurn: Promise<unknown> = Promise.resolve();
  return <Value>(work: () => Promise<Value>, signal?: AbortSignal) =>
    new Promise<Value>((resolve, reject) => {
      signal?.throwIfAborted();
      // A derived signal, because Node warns of a leak when many callers listen to the same one.
      const waiting = signal && AbortSignal.any([signal]);
      const leave = () => reject(signal?.reason);
      waiting?.addEventListener("abort", leave);
      const start = () => {
        waiting?.removeEventListener("abort", leave);
        signal?.throwIfAborted();
        return work();
      };
      lastTurn = lastTurn.then(start).then(resolve, reject);
    });
}
