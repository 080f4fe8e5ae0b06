import { isRecord } from "@openstbench/core/internal";
import { damaged, readBytes } from "./files.ts";
import { contiguousStrides, isAxes, STORED_TYPES, StoredTensor, sizeOf, typeNamed } from "./tensor.ts";

const LARGEST_HEADER_BYTES = 100_000_000;

/** The format: the length of a JSON header as 8 bytes, the header, then the data. */
export function readSafetensors(file: string, fileBytes: number): Record<string, StoredTensor> {
  const headerBytes = Number(readBytes(file, 0, 8).readBigUInt64LE());
  if (headerBytes > Math.min(LARGEST_HEADER_BYTES, fileBytes - 8)) throw damaged(file, "the header is cut short");
  let header: Record<string, unknown>;
  try {
    header = JSON.parse(readBytes(file, 8, headerBytes).toString());
  } catch (error) {
    throw damaged(file, "the header is not JSON", error);
  }

  const tensors: Record<string, StoredTensor> = Object.create(null);
  for (const [key, entry] of Object.entries(header)) {
    if (key === "__metadata__") continue;
    const { dtype, shape, data_offsets: range } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
    const type = typeNamed("safetensors", dtype);
    if (type === undefined) throw damaged(file, `the tensor "${key}" is of a type that cannot be read`);
    if (!isAxes(shape) || !isAxes(range) || range[1]! - range[0]! !== sizeOf(shape) * STORED_TYPES[type].bytes)
      throw damaged(file, `the tensor "${key}" has no valid shape`);
    const dataStart = 8 + headerBytes;
    if (dataStart + range[1]! > fileBytes) throw damaged(file, `the file ends before the tensor "${key}" does`);
    const storage = { file, type, offset: dataStart + range[0]!, count: sizeOf(shape) };
    tensors[key] = new StoredTensor(key, storage, { start: 0, shape, strides: contiguousStrides(shape) });
  }
  return tensors;
}
