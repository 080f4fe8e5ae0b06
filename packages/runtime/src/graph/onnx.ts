import { realpathSync } from "node:fs";
import { parse, relative } from "node:path";
import { create, toBinary } from "@bufbuild/protobuf";
import { AttributeProto_AttributeType as Kind, ModelProtoSchema, TensorProto_DataLocation } from "onnx-buf";
import { StoredTensor, sizeOf } from "../checkpoint/tensor.ts";
import type { Attributes, ElementType, Graph, Initializer, Node, Port, Subgraph, TensorData } from "./graph.ts";
import type { Spill } from "./spill.ts";

const MICROSOFT = "com.microsoft";
const LARGEST_INLINE_BYTES = 16_384;
const FLOAT_ATTRIBUTES = new Set([
  "alpha",
  "beta",
  "gamma",
  "epsilon",
  "scale",
  "mask_filter_value",
  "momentum",
  "clip",
]);
const TYPE_CODES: Record<ElementType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 };

function typeOf(data: TensorData): ElementType {
  if (data instanceof Float32Array) return "float32";
  if (data instanceof Int32Array) return "int32";
  if (data instanceof BigInt64Array) return "int64";
  return data instanceof Int8Array ? "int8" : "uint8";
}

function attribute(name: string, value: NonNullable<Attributes[string]>): object {
  const text = (item: unknown) => Buffer.from(String(item));
  if (typeof value === "string") return { name, type: Kind.STRING, s: text(value) };
  if (typeof value === "number") {
    const isFloat = FLOAT_ATTRIBUTES.has(name) || !Number.isInteger(value);
    return isFloat ? { name, type: Kind.FLOAT, f: value } : { name, type: Kind.INT, i: BigInt(value) };
  }
  if ("nodes" in value) return { name, type: Kind.GRAPH, g: body(name, value) };
  if (typeof value[0] === "string") return { name, type: Kind.STRINGS, strings: value.map(text) };
  return { name, type: Kind.INTS, ints: value.map((item) => BigInt(item)) };
}

function node({ type, inputs, outputs, attributes }: Node) {
  const isMicrosoft = type.startsWith(MICROSOFT);
  return {
    name: outputs[0],
    domain: isMicrosoft ? MICROSOFT : "",
    opType: isMicrosoft ? type.slice(MICROSOFT.length + 1) : type,
    input: inputs.map((input) => input ?? ""),
    output: [...outputs],
    attribute: Object.entries(attributes).flatMap(([name, value]) =>
      value === undefined ? [] : attribute(name, value),
    ),
  };
}

function port({ name, type, shape }: Port) {
  const dim = shape?.map((length) => ({
    value:
      typeof length === "string"
        ? { case: "dimParam" as const, value: length }
        : { case: "dimValue" as const, value: BigInt(length) },
  }));
  const value = { elemType: TYPE_CODES[type], shape: dim && { dim } };
  return { name, type: { value: { case: "tensorType" as const, value } } };
}

function body(name: string, { nodes, inputs, outputs }: Subgraph) {
  return { name, node: nodes.map(node), input: inputs.map(port), output: outputs.map(port) };
}

/** A large tensor is referred to by file and offset: in its checkpoint if it needs no conversion, else in the spill. */
function tensor(initializer: Initializer, name: string, spill: Spill) {
  const common = { name, dims: initializer.shape.map(BigInt) };
  const external = (type: ElementType, file: string, offset: number, length: number) => {
    const place = { location: relative(spill.root, file), offset, length };
    const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return { ...common, dataType: TYPE_CODES[type], dataLocation: TensorProto_DataLocation.EXTERNAL, externalData };
  };

  if (initializer instanceof StoredTensor && initializer.type === "float32" && initializer.isContiguous) {
    const file = realpathSync(initializer.file);
    const length = 4 * sizeOf(initializer.shape);
    if (length > LARGEST_INLINE_BYTES && initializer.offset % 4 === 0 && parse(file).root === spill.root)
      return external("float32", file, initializer.offset, length);
  }
  const data = initializer.read();
  if (data.length !== sizeOf(initializer.shape))
    throw new RangeError(`A constant of shape [${initializer.shape.join(", ")}] was given ${data.length} values.`);
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (bytes.length <= LARGEST_INLINE_BYTES) return { ...common, dataType: TYPE_CODES[typeOf(data)], rawData: bytes };
  const { file, offset } = spill.write(bytes);
  return external(typeOf(data), file, offset, bytes.length);
}

/** The graph as an ONNX model, whose external data is named from `spill.root`. */
export function toOnnx(graph: Graph, spill: Spill): Uint8Array {
  const model = {
    irVersion: 10n,
    opsetImport: [
      { domain: "", version: 21n },
      { domain: MICROSOFT, version: 1n },
    ],
    graph: {
      ...body("openstbench", graph),
      initializer: [...graph.initializers].map(([initializer, name]) => tensor(initializer, name, spill)),
    },
  };
  // The generated types ask for whole messages here, although `create` fills in partial ones at any depth.
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, model as never));
}
