import type { DataReader, Encoding, ParquetType } from "hyparquet";
import { deltaBinaryUnpack } from "hyparquet/src/delta.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { type Budget, countOf } from "./budget.ts";
import type { Leaf } from "./footer.ts";
import { type Page, readerOf } from "./pages.ts";

/** Writers fill up their last run. DuckDB's blocks hold 256 values. */
const MAX_PADDING = 512;

/** hyparquet decodes these for a column of any type, and gives values of another. */
const TYPES_FOR: Partial<Record<Encoding, readonly ParquetType[]>> = {
  RLE: ["BOOLEAN"],
  DELTA_BINARY_PACKED: ["INT32", "INT64"],
  DELTA_LENGTH_BYTE_ARRAY: ["BYTE_ARRAY"],
  DELTA_BYTE_ARRAY: ["BYTE_ARRAY", "FIXED_LEN_BYTE_ARRAY"],
};

const bitsFor = (level: number) => 32 - Math.clz32(level);

/**
 * Checks the encodings in which a few bytes stand for many values, since hyparquet writes out a run of any length.
 * `values` is the number that the page states, with the missing ones.
 */
export function checkEncoded({ header, bytes }: Page, values: number, leaf: Leaf, budget: Budget): void {
  const second = header.type === "DATA_PAGE_V2" ? header.data_page_header_v2! : undefined;
  const reader = readerOf(bytes);
  const levelsUpTo = (max: number, statedLength: number | undefined) => {
    const levels = new Uint8Array(max > 0 ? values : 0);
    if (max === 0 && statedLength === undefined) return levels;
    checkRuns(readerOf(bytes, reader.offset + (statedLength === undefined ? 4 : 0)), bitsFor(max), levels.length);
    readRleBitPackedHybrid(reader, bitsFor(max), levels, statedLength);
    return levels;
  };
  levelsUpTo(leaf.maxRepetition, second?.repetition_levels_byte_length);
  const definitions = levelsUpTo(leaf.maxDefinition, second?.definition_levels_byte_length);
  const present = definitions.reduce((count, level) => count - Number(level !== leaf.maxDefinition), values);
  if (second !== undefined) {
    const hasLevelsItShouldNot = leaf.maxDefinition === 0 && second.definition_levels_byte_length !== 0;
    // For a nested column hyparquet counts the levels itself.
    const trustsNulls = leaf.isFlat || leaf.maxDefinition === 0 || values === 0;
    if (hasLevelsItShouldNot || (trustsNulls && second.num_nulls !== values - present)) {
      throw new Error("a page's levels do not agree with its header");
    }
  }
  if (present === 0) return;

  const { encoding } = second ?? header.data_page_header!;
  const isIndexes = encoding === "PLAIN_DICTIONARY" || encoding === "RLE_DICTIONARY";
  const type = leaf.node.element.type!;
  const fits = isIndexes ? type !== "BOOLEAN" : (TYPES_FOR[encoding]?.includes(type) ?? true);
  if (!fits) throw new Error(`the encoding ${encoding} does not fit the type ${type}`);
  if (isIndexes || encoding === "RLE") {
    const bits = isIndexes ? countOf(reader.view.getUint8(reader.offset), 32, "the width of an index") : 1;
    // With one entry in the dictionary, the first version of a page needs no runs.
    if (bits > 0 || second !== undefined)
      checkRuns(readerOf(bytes, reader.offset + (isIndexes ? 1 : 4)), bits, present);
  } else if (encoding === "DELTA_BYTE_ARRAY") {
    const [prefixes, suffixes] = [lengthsIn(reader, present), lengthsIn(reader, present)];
    countOf(suffixes, bytes.length, "the length of a page's strings");
    budget.prefixBytes(prefixes);
  }
}

/** Walks the hybrid of repeated and bit-packed runs as hyparquet will. */
function checkRuns(reader: DataReader, bits: number, values: number): void {
  for (let left = values; left > 0; ) {
    const head = countOf(readVarInt(reader), 2 ** 31, "a run's length");
    const isPacked = (head & 1) === 1;
    const length = isPacked ? (head >> 1) * 8 : head >> 1;
    left -= countOf(length, left + (isPacked ? MAX_PADDING : 0), "a run's length");
    reader.offset += isPacked ? Math.max(1, (length / 8) * bits) : Math.ceil(bits / 8);
  }
}

/** The sum of a delta-encoded list of lengths. */
function lengthsIn(reader: DataReader, count: number): number {
  const lengths = new Int32Array(count);
  deltaBinaryUnpack(reader, count, lengths);
  return lengths.reduce((total, length) => total + countOf(length, 2 ** 31, "a string's length"), 0);
}
