import { brotliDecompressSync, gunzipSync } from "node:zlib";
import type { CompressionCodec } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { compressors, decompressLz4, decompressLz4Raw, decompressZstd } from "hyparquet-compressors";
import { countOf } from "./budget.ts";
import type { Chunk } from "./footer.ts";
import { checkThrift } from "./thrift.ts";

/** An unpacked page. Its bytes fill their buffer, so a decoder that reads past the end throws. */
export type Page = { readonly header: ReturnType<typeof parquetHeader>; readonly bytes: Uint8Array };

export const readerOf = (bytes: Uint8Array, offset = 0) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength),
  offset,
});

/** None writes more than `size` bytes, whatever the data claims. */
const UNPACKERS: Partial<Record<CompressionCodec, (packed: Uint8Array, size: number) => Uint8Array>> = {
  UNCOMPRESSED: (packed) => packed,
  SNAPPY: (packed, size) => {
    if (readVarInt(readerOf(packed)) !== size) throw wrongSize();
    return compressors.SNAPPY!(packed, size);
  },
  GZIP: (packed, size) => gunzipSync(packed, { maxOutputLength: size }),
  BROTLI: (packed, size) => brotliDecompressSync(packed, { maxOutputLength: size }),
  // fzstd asks whether its output `== 1`, which without a `valueOf` writes all those bytes out as a string.
  ZSTD: (packed, size) => decompressZstd(packed, Object.assign(new Uint8Array(size), { valueOf: () => 0 })),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};

const wrongSize = () => new Error("a page does not have the size that it states");

/** The pages of a chunk, which together may not unpack to more than the footer said. */
export function* pagesOf({ read, codec, unpackedBytes }: Chunk): Generator<Page> {
  const bytes = read();
  const reader = readerOf(bytes);
  let bytesLeft = unpackedBytes;
  while (reader.offset < bytes.length) {
    checkThrift(bytes.subarray(reader.offset));
    const header = parquetHeader(reader);
    const packedSize = countOf(header.compressed_page_size, bytes.length - reader.offset, "a page's size");
    const size = countOf(header.uncompressed_page_size, bytesLeft, "a page's unpacked size");
    const packed = bytes.subarray(reader.offset, reader.offset + packedSize);
    reader.offset += packedSize;
    bytesLeft -= size;

    // In the second version of a page, the levels stand unpacked before the values.
    const second = header.type === "DATA_PAGE_V2" ? header.data_page_header_v2 : undefined;
    const repetitionBytes = countOf(second?.repetition_levels_byte_length ?? 0, size, "a page's levels");
    const definitionBytes = countOf(
      second?.definition_levels_byte_length ?? 0,
      size - repetitionBytes,
      "a page's levels",
    );
    const levelBytes = repetitionBytes + definitionBytes;
    const unpack = UNPACKERS[second?.is_compressed === false ? "UNCOMPRESSED" : codec];
    if (unpack === undefined) throw new Error(`the compression ${codec} is not supported`);
    const values = size > levelBytes ? unpack(packed.subarray(levelBytes), size - levelBytes) : [];
    if (levelBytes + values.length !== size) throw wrongSize();

    const page = new Uint8Array(size);
    page.set(packed.subarray(0, levelBytes));
    page.set(values, levelBytes);
    yield { header: { ...header, compressed_page_size: size }, bytes: page };
  }
}
