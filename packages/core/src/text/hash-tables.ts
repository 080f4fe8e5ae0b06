/** Memory that is good until the next call, since allocating it anew would cost more than scoring a sentence. */
export function reusableMemory(): (size: number) => Int32Array {
  const kept = new Int32Array(1 << 15);
  return (size) => (size <= kept.length ? kept : new Int32Array(size));
}

export const GOLDEN_RATIO = 0x9e3779b1 | 0;

/** The bits of an index into a hash table that `entries` leave at least half empty. */
export const tableBits = (entries: number) => 33 - Math.clz32(entries | 1);
