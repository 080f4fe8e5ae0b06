import { loadPart } from "@openstbench/core/internal";
import type { Entry } from "yauzl";
import { readBytes } from "./files.ts";

export const ZIP_MAGIC = "PK\x03\x04";
const LOCAL_HEADER_BYTES = 30;
const MOST_MEMBERS = 1_000_000;

export type Extent = { readonly offset: number; readonly length: number };

async function* entriesOf(file: string, fileBytes: number): AsyncIterable<Entry> {
  const { default: yauzl } = await loadPart("the ZIP reader", () => import("yauzl"));
  // With yauzl's own file reader, a wild offset in a damaged archive throws where nothing can catch it.
  const reader = new (class extends yauzl.RandomAccessReader {})();
  reader.read = (target, start, length, position, done) => {
    try {
      if (position + length > fileBytes) throw new Error("its directory points beyond the end of the file");
      readBytes(file, position, length).copy(target, start);
      setImmediate(done, null);
    } catch (error) {
      setImmediate(done, error as Error);
    }
  };
  const zip = await yauzl.fromRandomAccessReaderPromise(reader, fileBytes);
  if (zip.entryCount > MOST_MEMBERS) throw new Error("it has too many members");
  yield* zip.eachEntry();
}

/** Where the bytes of a PyTorch archive's members lie, by their names below its one folder. */
export async function zipExtents(file: string, fileBytes: number): Promise<Map<string, Extent>> {
  const extents = new Map<string, Extent>();
  for await (const entry of entriesOf(file, fileBytes)) {
    const { fileName, relativeOffsetOfLocalHeader: start, compressedSize: length } = entry;
    const name = fileName.slice(fileName.indexOf("/") + 1);
    if (!/^(data\.pkl|data\/.+|byteorder)$/.test(name)) continue;
    if (entry.compressionMethod !== 0) throw new Error(`${name} is compressed, which torch.save never does`);
    const header = readBytes(file, start, LOCAL_HEADER_BYTES);
    const offset = start + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28); // Name and padding.
    if (header.toString("latin1", 0, 4) !== ZIP_MAGIC || offset + length > fileBytes)
      throw new Error(`${name} is not where the archive's directory says`);
    extents.set(name, { offset, length });
  }
  return extents;
}
