import { readFileSync } from "node:fs";
import { messageOf } from "@openstbench/core/internal";
import { Checkpoint } from "./checkpoint.ts";
import { damaged } from "./files.ts";
import { loadFieldReader } from "./protobuf.ts";
import { contiguousStrides, STORED_TYPES, StoredTensor } from "./tensor.ts";

/** The numbers of the fields in `onnx.proto`. */
const MODEL = { graph: 7 };
const GRAPH = { initializer: 5 };
const TENSOR = { dims: 1, dataType: 2, floatData: 4, name: 8, rawData: 9 };
const FLOAT32 = 1;

/** The float32 weights of a small ONNX file. Its graph is not read, so the caller must know which file it has. */
export async function openOnnxWeights(file: string): Promise<Checkpoint> {
  const readFields = await loadFieldReader();
  const model = readFileSync(file);
  const tensors: Record<string, StoredTensor> = Object.create(null);

  function addTensor(message: Uint8Array): void {
    const shape: number[] = [];
    let [name, type, values] = ["", 0, message.subarray(0, 0)];
    readFields(message, {
      [TENSOR.dims]: (field) => shape.push(field.uint32()),
      [TENSOR.dataType]: (field) => (type = field.int32()),
      [TENSOR.name]: (field) => (name = field.string()),
      // Either way, the values lie end to end in the file.
      [TENSOR.floatData]: (field) => (values = field.bytes()),
      [TENSOR.rawData]: (field) => (values = field.bytes()),
    });
    if (type !== FLOAT32) return;
    const [offset, count] = [values.byteOffset - model.byteOffset, values.length / STORED_TYPES.float32.bytes];
    const view = { start: 0, shape, strides: contiguousStrides(shape) };
    tensors[name] = new StoredTensor(name, { file, type: "float32", offset, count }, view);
  }

  try {
    readFields(model, {
      [MODEL.graph]: (graph) => readFields(graph.bytes(), { [GRAPH.initializer]: (field) => addTensor(field.bytes()) }),
    });
  } catch (error) {
    throw damaged(file, `not an ONNX model (${messageOf(error)})`, error);
  }
  return new Checkpoint(file, tensors);
}
