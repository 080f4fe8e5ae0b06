// For the packages that describe a model: checkpoints, the graph builder and sessions.
export { Checkpoint, type ExpectedShape, openCheckpoint } from "./checkpoint/checkpoint.ts";
export { isRecord, readModelJson } from "./checkpoint/files.ts";
export {
  derived,
  type Shape,
  type StoredTensor,
  sizeOf,
  stacked,
  transposed,
  type Weight,
} from "./checkpoint/tensor.ts";
export { allowedCores } from "./graph/cores.ts";
export { type Affine, type Attributes, Graph, type Initializer, type Value } from "./graph/graph.ts";
export { type Data, openSession, type Session } from "./graph/session.ts";
