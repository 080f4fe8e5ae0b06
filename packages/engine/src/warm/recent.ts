/** Calls may name any language and any options, so what is kept for each must have an end. */
export const MOST_KEPT_METRICS = 1000;

/** A map that holds only the entries which were last used. */
export class Recent<Key, Value> extends Map<Key, Value> {
  readonly #most: number;
  readonly #onDrop: ((value: Value) => void) | undefined;

  constructor(most: number, onDrop?: (value: Value) => void) {
    super();
    this.#most = most;
    this.#onDrop = onDrop;
  }

  /** Setting an entry again counts as using it. */
  override set(key: Key, value: Value): this {
    this.delete(key);
    super.set(key, value);
    if (this.size <= this.#most) return this;
    const [oldestKey, oldest] = this.entries().next().value!;
    this.delete(oldestKey);
    this.#onDrop?.(oldest);
    return this;
  }
}
