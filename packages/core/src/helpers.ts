export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Drops the keys that are `undefined`, so that a value equals itself after a trip through JSON. */
export function defined<Value extends object>(value: Value): Value {
  const kept = {} as Value;
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The first `most` of `items`, each through `show`, and how many more there are. */
export function firstFew(items: readonly string[], most: number, show = (item: string) => item): string {
  const shown = items.slice(0, most).map((item) => show(item));
  return shown.join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** `work`, done once for each key. Nothing is ever forgotten, so it is for keys that are few. */
export function remembering<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, work(key)).get(key)!;
}

/** Python's `round`: the decimal nearest to the exact double, and the even one on a tie, where `toFixed` goes up. */
export function roundHalfEven(value: number, digits = 0): number {
  if (digits === 0) {
    // Without `toFixed`, which is too slow to run on every sample of a clip.
    const rounded = Math.round(value);
    return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
  }
  // A double is halfway between two decimals only if it is an odd multiple of 2^-(digits + 1).
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  return isTie ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : Number(value.toFixed(digits));
}

export function concatenated(parts: readonly Float32Array[]): Float32Array {
  const values = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let next = 0;
  for (const part of parts) {
    values.set(part, next);
    next += part.length;
  }
  return values;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

/** `undefined` for a text that is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Makes `await using` call `close`. That is looked up late, so a copy with another `close` calls its own. */
export const disposable = <Made extends { close?(): unknown }>(made: Made): Made & AsyncDisposable =>
  Object.assign(made, {
    async [Symbol.asyncDispose](this: Made) {
      await this.close?.();
    },
  });

/** The wait that a `Retry-After` header asks for, as seconds or as a date. NaN if there is none. */
export const retryAfterSeconds = (header = ""): number =>
  /^\s*[-\d.]+\s*$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
