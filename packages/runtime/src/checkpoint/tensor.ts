import { ModelError } from "@openstbench/core";
import { concatenated } from "@openstbench/core/internal";
import { damaged, withFile } from "./files.ts";

export type Shape = readonly number[];

/** Float32 values that are read or computed only when asked for, so that a model is never in memory twice. */
export interface Weight {
  readonly shape: Shape;
  read(): Float32Array;
}

export const sizeOf = (shape: Shape) => shape.reduce((product, length) => product * length, 1);

/** A weight that is computed from others, such as a folded norm. */
export const derived = (shape: Shape, read: () => Float32Array): Weight => ({ shape, read });

/** Joins weights along their first axis, as when Q, K and V become one matrix. */
export function stacked(parts: readonly Weight[]): Weight {
  const shape = [parts.reduce((rows, part) => rows + part.shape[0]!, 0), ...parts[0]!.shape.slice(1)];
  return derived(shape, () => concatenated(parts.map((part) => part.read())));
}

/** Swaps the axes of a matrix. */
export function transposed(matrix: Weight): Weight {
  const [rows, columns] = matrix.shape as [number, number];
  return derived([columns, rows], () => gather(matrix.read(), [columns, rows], [1, columns]));
}

/** The size of each type, and its name in each format of file. */
export const STORED_TYPES = {
  float64: { bytes: 8, safetensors: "F64", torch: "DoubleStorage" },
  float32: { bytes: 4, safetensors: "F32", torch: "FloatStorage" },
  float16: { bytes: 2, safetensors: "F16", torch: "HalfStorage" },
  bfloat16: { bytes: 2, safetensors: "BF16", torch: "BFloat16Storage" },
  int64: { bytes: 8, safetensors: "I64", torch: "LongStorage" },
  int32: { bytes: 4, safetensors: "I32", torch: "IntStorage" },
  int16: { bytes: 2, safetensors: "I16", torch: "ShortStorage" },
  int8: { bytes: 1, safetensors: "I8", torch: "CharStorage" },
  uint8: { bytes: 1, safetensors: "U8", torch: "ByteStorage" },
  bool: { bytes: 1, safetensors: "BOOL", torch: "BoolStorage" },
} as const;

export type StoredType = keyof typeof STORED_TYPES;

export const typeNamed = (format: "safetensors" | "torch", name: unknown): StoredType | undefined =>
  (Object.keys(STORED_TYPES) as StoredType[]).find((type) => STORED_TYPES[type][format] === name);

/** A run of values in a file. */
export type Storage = {
  readonly file: string;
  readonly type: StoredType;
  readonly offset: number;
  readonly count: number;
};

export function contiguousStrides(shape: Shape): number[] {
  return shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));
}

const MOST_AXES = 8;
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

export const isAxes = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length <= MOST_AXES && value.every(isCount);

/** A tensor that stays in its checkpoint until it is read. */
export class StoredTensor implements Weight {
  readonly file: string;
  readonly type: StoredType;
  /** Of the first value, in bytes. */
  readonly offset: number;
  readonly shape: Shape;
  readonly #key: string;
  readonly #strides: Shape;
  /** How many stored values lie between the first and the last, both included. */
  readonly #span: number;

  /** The view comes from the file, so it is checked to lie within its storage. */
  constructor(key: string, storage: Storage, view: { start: unknown; shape: unknown; strides: unknown }) {
    const { start, shape, strides } = view;
    if (!isCount(start) || !isAxes(shape) || !isAxes(strides) || shape.length !== strides.length)
      throw damaged(storage.file, `the tensor "${key}" has no valid shape`);
    const span = sizeOf(shape) === 0 ? 0 : shape.reduce((sum, length, axis) => sum + (length - 1) * strides[axis]!, 1);
    // The second test bounds memory: with strides of 0, one stored value could stand for any number of them.
    if (start + span > storage.count || sizeOf(shape) > Math.max(storage.count, 2 ** 20))
      throw damaged(storage.file, `the tensor "${key}" reaches beyond its data`);
    this.file = storage.file;
    this.type = storage.type;
    this.offset = storage.offset + start * STORED_TYPES[storage.type].bytes;
    this.shape = shape;
    this.#key = key;
    this.#strides = strides;
    this.#span = span;
  }

  get isContiguous(): boolean {
    const expected = contiguousStrides(this.shape);
    return this.shape.every((length, axis) => length === 1 || this.#strides[axis] === expected[axis]);
  }

  /** The same values under another shape of equal size, still in place if they can be. */
  reshaped(shape: Shape): Weight {
    if (!this.isContiguous) return derived(shape, () => this.read());
    const storage = { file: this.file, type: this.type, offset: this.offset, count: this.#span };
    return new StoredTensor(this.#key, storage, { start: 0, shape, strides: contiguousStrides(shape) });
  }

  read(): Float32Array {
    const bytes = new Uint8Array(this.#span * STORED_TYPES[this.type].bytes);
    withFile(this.file, (fill) => fill(bytes, this.offset));
    const values = this.#widen(bytes.buffer);
    return this.isContiguous ? values : gather(values, this.shape, this.#strides);
  }

  /** The given rows, one after another. An embedding table is looked up this way and never loaded. */
  rows(indices: ArrayLike<number>): Float32Array {
    const width = sizeOf(this.shape.slice(1));
    const wanted = Array.from(indices);
    const stray = wanted.find((row) => !(row >= 0 && row < this.shape[0]!));
    if (stray !== undefined) {
      const problem = `"${this.#key}" has ${this.shape[0]} rows, so there is no row ${stray}`;
      throw new ModelError({
        file: this.file,
        problem,
        remedy: "Check that the tokenizer belongs to this checkpoint.",
      });
    }
    if (!this.isContiguous) {
      const all = this.read();
      return concatenated(wanted.map((row) => all.subarray(row * width, (row + 1) * width)));
    }
    const rowBytes = width * STORED_TYPES[this.type].bytes;
    const bytes = new Uint8Array(wanted.length * rowBytes);
    withFile(this.file, (fill) => {
      for (const [index, row] of wanted.entries())
        fill(bytes.subarray(index * rowBytes, (index + 1) * rowBytes), this.offset + row * rowBytes);
    });
    return this.#widen(bytes.buffer);
  }

  #widen(bytes: ArrayBuffer): Float32Array {
    switch (this.type) {
      case "float32":
        return new Float32Array(bytes);
      case "float64":
        return new Float32Array(new Float64Array(bytes));
      case "float16":
      case "bfloat16":
        return widenHalves(new Uint16Array(bytes), this.type);
      default: {
        const problem = `"${this.#key}" holds ${this.type} values where floating-point ones were expected`;
        throw new ModelError({ file: this.file, problem, remedy: "Use the model's unquantised checkpoint." });
      }
    }
  }
}

const halfTables: { float16?: Float32Array; bfloat16?: Float32Array } = {};

function float16Value(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (1024 + fraction) * 2 ** (exponent - 25);
}

function widenHalves(halves: Uint16Array, type: "float16" | "bfloat16"): Float32Array {
  const all = { length: 2 ** 16 };
  halfTables[type] ??=
    type === "float16"
      ? Float32Array.from(all, (_, bits) => float16Value(bits))
      : new Float32Array(Uint32Array.from(all, (_, bits) => bits << 16).buffer);
  const table = halfTables[type];
  const values = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) values[i] = table[halves[i]!]!;
  return values;
}

/** Copies a strided view into row-major order. */
function gather(source: Float32Array, shape: Shape, strides: Shape): Float32Array {
  const values = new Float32Array(sizeOf(shape));
  let next = 0;
  const walk = (axis: number, start: number) => {
    const length = shape[axis]!;
    const stride = strides[axis]!;
    if (axis === shape.length - 1) for (let i = 0; i < length; i++) values[next++] = source[start + i * stride]!;
    else for (let i = 0; i < length; i++) walk(axis + 1, start + i * stride);
  };
  if (values.length > 0) walk(0, 0);
  return values;
}
