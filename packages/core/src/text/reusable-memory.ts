/** Memory that is good until the next call, since allocating it anew would cost more than scoring a sentence. */
export function reusableMemory(): (size: number) => Int32Array {
  const kept = new Int32Array(1 << 15);
  return (size) => (size <= kept.length ? kept : new Int32Array(size));
}
