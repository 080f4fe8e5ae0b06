import type { BinaryReader } from "@bufbuild/protobuf/wire";
import { loadPart } from "@openstbench/core/internal";

/** Goes through a message, and calls the function of each field by its number. Fields with none are passed over. */
type FieldReader = (message: Uint8Array, fields: Record<number, (reader: BinaryReader) => unknown>) => void;

export async function loadFieldReader(): Promise<FieldReader> {
  const wire = await loadPart("the protobuf reader", () => import("@bufbuild/protobuf/wire"));
  return (message, fields) => {
    for (const reader = new wire.BinaryReader(message); reader.pos < reader.len; ) {
      const [field, type] = reader.tag();
      if (fields[field]) fields[field](reader);
      else reader.skip(type, field);
    }
  };
}
