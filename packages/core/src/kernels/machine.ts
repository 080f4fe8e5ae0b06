// The kernels are compiled to WebAssembly by `pnpm kernels`, so they keep to what TypeScript and AssemblyScript share:
// functions over numbers and flat arrays. `machine.as` gives these names their compiled meaning. The rest of the
// package imports only their sizes and small rules, such as what whitespace is, so that those are written once.

/** A signed 32-bit integer. Compiled sums wrap round, so one that may overflow needs `| 0`. */
export type Int = number;
export type Double = number;

// A compiled array is a bare address. It has no length, and nothing checks an index.
export type Ints = Int32Array;
export type Bytes = Uint8Array;
export type Doubles = Float64Array;

export const imul = (first: Int, second: Int): Int => Math.imul(first, second);

export const clz32 = (value: Int): Int => Math.clz32(value);

export const unsigned = (value: Int): Double => value >>> 0;

export const truncated = (value: Double): Int => value | 0;
