import { readPage } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { type Budget, countOf } from "./budget.ts";
import type { Chunk, Leaf } from "./footer.ts";
import { type Page, pagesOf, readerOf } from "./pages.ts";
import { checkEncoded } from "./runs.ts";
import { converterFor } from "./values.ts";

/** Page by page, the cells of a flat column. Of a nested one, the values and the levels that say where they belong. */
export type ChunkValues = {
  readonly data: unknown[][];
  readonly definitionLevels: Uint8Array;
  readonly repetitionLevels: Uint8Array;
  readonly skipped: 0;
};

export function readChunk(leaf: Leaf, chunk: Chunk, rows: number, budget: Budget): ChunkValues {
  const convert = converterFor(leaf.node.element);
  const converted = (values: ArrayLike<unknown>) =>
    Array.from(values, (value) => (value === null ? null : convert(value)));
  const data: unknown[][] = [];
  const definitionLevels = new Uint8Array(leaf.maxDefinition > 0 ? chunk.values : 0);
  const repetitionLevels = new Uint8Array(leaf.maxRepetition > 0 ? chunk.values : 0);
  let dictionary: unknown[] | undefined;
  let done = 0;
  for (const page of pagesOf(chunk)) {
    const { type, dictionary_page_header, data_page_header, data_page_header_v2 } = page.header;
    if (type === "DICTIONARY_PAGE") {
      budget.dictionaryValues(countOf(dictionary_page_header?.num_values, page.bytes.length, "a dictionary's length"));
      dictionary = converted(decode(page, leaf).data ?? []);
      continue;
    }
    const stated = type === "DATA_PAGE_V2" ? data_page_header_v2 : data_page_header;
    const count = countOf(stated?.num_values, chunk.values - done, "a page's number of values");
    if (count === 0) continue;
    checkEncoded(page, count, leaf, budget);
    const isIndexes = stated!.encoding.endsWith("_DICTIONARY");
    const decoded = decode(page, leaf, isIndexes ? (dictionary ?? []) : undefined);
    const values: unknown[] = isIndexes ? Array.from<unknown>(decoded.data ?? []) : converted(decoded.data ?? []);
    budget.cellBytes(sizeOf(values));
    data.push(values);
    if (leaf.isFlat && values.length !== count) throw new Error("a page does not have the values that it states");
    definitionLevels.set(decoded.definitionLevels ?? [], leaf.maxDefinition > 0 ? done : 0);
    repetitionLevels.set(decoded.repetitionLevels ?? [], leaf.maxRepetition > 0 ? done : 0);
    done += count;
    if (done === chunk.values) break;
  }
  // A level of 0 begins a row.
  const found = repetitionLevels.reduce((count, level) => count - Number(level > 0), done);
  if (done !== chunk.values || found !== rows) throw new Error(`found ${found} of its ${rows} rows in a row group`);
  return { data, definitionLevels, repetitionLevels, skipped: 0 };
}

/** Gives the values as they are stored. Told what they mean, hyparquet would round decimals and times. */
function decode({ header, bytes }: Page, { node, schemaPath }: Leaf, dictionary?: unknown[]) {
  const { name, type, type_length = 0 } = node.element;
  const column = { pathInSchema: node.path, type: type!, element: { name, type_length }, schemaPath };
  const settings = { codec: "UNCOMPRESSED", parsers: DEFAULT_PARSERS, utf8: false } as const;
  return readPage(readerOf(bytes), header, { ...column, ...settings }, dictionary, 0);
}

function sizeOf(values: readonly unknown[]): number {
  let size = 0;
  for (const value of values) {
    if (value === undefined) throw new Error("a value is not in its dictionary");
    if (typeof value === "string" || value instanceof Uint8Array) size += value.length;
  }
  return size;
}
