import type { ModelSettings } from "@openstbench/core/internal";
import type { Checkpoint, ExpectedShape } from "../checkpoint/checkpoint.ts";
import type { Shape, Weight } from "../checkpoint/tensor.ts";
import { rowPadding } from "./row-padding.ts";

/** A tensor in a graph, by its name. */
export type Value = string & { readonly __value: never };

export type ElementType = "float32" | "int32" | "int64" | "int8" | "uint8" | "bool";
export type TensorData = Float32Array | Int32Array | BigInt64Array | Int8Array | Uint8Array;

/** Constant data of any type. Like a `Weight`, it is read once, when the session is made, and then let go. */
export type Initializer = { readonly shape: Shape; read(): TensorData };

/** The body of a `Loop` or an `If`. */
export type Subgraph = {
  readonly nodes: readonly Node[];
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
};

/** Whole numbers are ONNX integers, except under the names that ONNX defines as floats (`alpha`, `scale`, …). */
export type Attributes = Readonly<
  Record<string, number | string | readonly number[] | readonly string[] | Subgraph | undefined>
>;

export type Node = {
  readonly type: string;
  readonly inputs: readonly (Value | undefined)[];
  readonly outputs: readonly Value[];
  readonly attributes: Attributes;
};

/** A name stands for a length that varies from run to run. */
export type Port = { readonly name: string; readonly type: ElementType; readonly shape?: readonly (number | string)[] };

export type LinearOptions = {
  /** Default: true. */
  readonly bias?: boolean;
  /** [out, in], to check. */
  readonly shape?: ExpectedShape;
};

/** The matrix of a linear layer, as [out, in], and its bias. */
export type Affine = { readonly weight: Weight; readonly bias: Weight };

/**
 * Describes a network in the names of its checkpoint, for ONNX opset 21. It only takes notes: no weight is read until
 * a session is made, and float32 tensors are then mapped straight from the publisher's file.
 */
export class Graph {
  readonly checkpoint: Checkpoint;
  readonly settings: ModelSettings;
  readonly nodes: Node[] = [];
  readonly inputs: Port[] = [];
  readonly outputs: Port[] = [];
  /** The names of the outputs that stay on the device. */
  readonly keptOutputs: string[] = [];
  readonly initializers = new Map<Initializer, Value>();
  #names = 0;

  constructor(checkpoint: Checkpoint, settings: ModelSettings = {}) {
    this.checkpoint = checkpoint;
    this.settings = settings;
  }

  input(name: string, type: ElementType, shape: readonly (number | string)[]): Value {
    this.inputs.push({ name, type, shape });
    return name as Value;
  }

  output(name: string, value: Value, type: ElementType = "float32"): void {
    this.nodes.push({ type: "Identity", inputs: [value], outputs: [name as Value], attributes: {} });
    this.outputs.push({ name, type });
  }

  /** An output that is only to be fed again, and then given to `release`. Only for a device that `keepsOutputs`. */
  keptOutput(name: string, value: Value): void {
    this.output(name, value);
    this.keptOutputs.push(name);
  }

  /** Any operator with one output: `"Softmax"`, `"com.microsoft.BiasGelu"`. `undefined` leaves an input out. */
  op(type: string, inputs: readonly (Value | undefined)[], attributes: Attributes = {}): Value {
    return this.ops(type, inputs, attributes, 1)[0]!;
  }

  /** Any operator with `count` outputs. */
  ops(type: string, inputs: readonly (Value | undefined)[], attributes: Attributes, count: number): Value[] {
    const outputs = Array.from({ length: count }, () => this.#name());
    this.nodes.push({ type, inputs, outputs, attributes });
    return outputs;
  }

  /** A tensor of the checkpoint, by its key. */
  weight(key: string, shape?: ExpectedShape): Value {
    return this.constant(this.checkpoint.tensor(key, shape));
  }

  /** A stored, derived or quantised tensor. The same object always gives the same value. */
  constant(initializer: Initializer): Value {
    const value = this.initializers.get(initializer) ?? this.#name();
    this.initializers.set(initializer, value);
    return value;
  }

  /** Float32 values; a single number is a scalar. */
  floats(values: number | ArrayLike<number>, shape?: Shape): Value {
    if (typeof values === "number") return this.floats([values], []);
    return this.constant({ shape: shape ?? [values.length], read: () => Float32Array.from(values) });
  }

  /** Int64 values, as shapes and axes are; a single number is a scalar. */
  ints(values: number | readonly number[], shape?: Shape): Value {
    if (typeof values === "number") return this.ints([values], []);
    return this.constant({ shape: shape ?? [values.length], read: () => BigInt64Array.from(values, BigInt) });
  }

  add(a: Value, b: Value): Value {
    return this.op("Add", [a, b]);
  }

  mul(a: Value, b: Value): Value {
    return this.op("Mul", [a, b]);
  }

  /** 0 keeps an axis's length, and -1 takes what is left. */
  reshape(x: Value, shape: readonly number[]): Value {
    return this.op("Reshape", [x, this.ints(shape)]);
  }

  transpose(x: Value, perm: readonly number[]): Value {
    return this.op("Transpose", [x], { perm });
  }

  /** The exact (erf) form. */
  gelu(x: Value): Value {
    return this.op("Gelu", [x]);
  }

  /**
   * `x · weightᵀ` for `x` of any rank and a weight in PyTorch's [out, in] layout.
   * `hasFewRows` saves the time that it takes, while loading, to prepare the weight for a tall `x`.
   */
  project(x: Value, weight: Weight, { hasFewRows = false } = {}): Value {
    const padding = hasFewRows ? 0 : rowPadding(weight.shape[1]!, this.settings);
    return this.timesTransposed(this.#padded(x, padding), this.#padded(this.constant(weight), padding));
  }

  /** PyTorch's `Linear`, from `name.weight` and `name.bias`. */
  linear(x: Value, name: string, { bias: hasBias = true, shape = [undefined, undefined] }: LinearOptions = {}): Value {
    if (!hasBias) return this.project(x, this.checkpoint.tensor(`${name}.weight`, shape));
    const { weight, bias } = this.affine(name, shape);
    return this.add(this.project(x, weight), this.constant(bias));
  }

  /** The tensors of a linear layer: `name.weight` and `name.bias`. */
  affine(name: string, shape: ExpectedShape): Affine {
    const weight = this.checkpoint.tensor(`${name}.weight`, shape);
    return { weight, bias: this.checkpoint.tensor(`${name}.bias`, [weight.shape[0]]) };
  }

  /** Two linear maps with a GELU between them. The rows between come out padded, since GELU keeps zeros. */
  feedForward(x: Value, widen: Affine, narrow: Affine): Value {
    const [inner, outer] = widen.weight.shape.map((width) => rowPadding(width, this.settings)) as [number, number];
    const first = this.#padded(this.constant(widen.weight), inner, outer);
    const product = this.timesTransposed(this.#padded(x, outer), first);
    const hidden = this.gelu(this.add(product, this.#padded(this.constant(widen.bias), inner)));
    const second = this.#padded(this.constant(narrow.weight), inner);
    return this.add(this.timesTransposed(hidden, second), this.constant(narrow.bias));
  }

  /** PyTorch's `LayerNorm` over the last axis, from `name.weight` and `name.bias`. */
  layerNorm(x: Value, name: string, epsilon = 1e-5, width?: number): Value {
    const [scale, shift] = ["weight", "bias"].map((part) => this.weight(`${name}.${part}`, [width]));
    return this.op("LayerNormalization", [x, scale, shift], { axis: -1, epsilon });
  }

  /** `x · matrixᵀ`. A `matrix` of higher `rank` is a stack of them. */
  timesTransposed(x: Value, matrix: Value, rank = 2): Value {
    // FusedMatMul takes the matrix as it is stored. Core ML and WebGPU lack it.
    if (this.settings.device !== "coreml" && this.settings.device !== "webgpu")
      return this.op("com.microsoft.FusedMatMul", [x, matrix], { transB: 1 });
    return this.op("MatMul", [x, this.transpose(matrix, [...Array(rank - 2).keys(), rank - 1, rank - 2])]);
  }

  /** Appends zeros along the last axes. To a constant, ONNX Runtime does so once, as it loads. */
  #padded(x: Value, ...counts: number[]): Value {
    if (!counts.some(Boolean)) return x;
    const axes = counts.map((_, index) => index - counts.length);
    return this.op("Pad", [x, this.ints([...counts.map(() => 0), ...counts]), undefined, this.ints(axes)]);
  }

  #name(): Value {
    return `v${this.#names++}` as Value;
  }
}
