import { InputError } from "@openstbench/core";
import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import { type ColumnChunk, type CompressionCodec, parquetMetadata, parquetSchema } from "hyparquet";
import { getMaxDefinitionLevel, getMaxRepetitionLevel, isFlatColumn } from "hyparquet/src/schema.js";
import { INPUT_LIMITS } from "../../limits.ts";
import { checkWidth, tooManyCells } from "../../table.ts";
import { countOf, overLimit, tooManyBytes, tooManyValues } from "./budget.ts";
import { checkThrift } from "./thrift.ts";

/** The pages of one leaf in one row group, and what the footer promises of them. */
export type Chunk = {
  readonly read: () => Uint8Array;
  readonly storedBytes: number;
  readonly codec: CompressionCodec;
  readonly values: number;
  readonly unpackedBytes: number;
};

/** A column as it is stored. A struct has one for each member. */
export type Leaf = {
  readonly node: SchemaTree;
  /** From the root down to `node`. */
  readonly schemaPath: SchemaTree[];
  readonly isFlat: boolean;
  readonly maxRepetition: number;
  readonly maxDefinition: number;
  /** One for each row group. */
  readonly chunks: Chunk[];
};

/** A column of the table. */
export type Field = { readonly tree: SchemaTree; readonly leaves: readonly Leaf[] };

export type Layout = { readonly fields: readonly Field[]; readonly groupRows: readonly number[] };

/** A file's bytes, in memory or read on demand. */
export type Bytes = { readonly size: number; read(start: number, length: number): Buffer };

const ANY = Number.POSITIVE_INFINITY;

/** Reads the footer. Nothing is unpacked. */
export function layoutOf(bytes: Bytes, file: string): Layout {
  const metadata = metadataOf(bytes, file);
  checkSchema(metadata.schema, file);
  const root = parquetSchema(metadata);
  const fields = root.children.map((tree) => ({ tree, leaves: leavesOf([root, tree]) }));
  const leaves = fields.flatMap((field) => field.leaves);

  const groups = metadata.row_groups.filter(({ num_rows }) => num_rows !== 0n);
  const groupRows = groups.map(({ num_rows }) => countOf(num_rows, ANY, "a row group's length"));
  const rows = sum(groupRows);
  if (rows * fields.length > INPUT_LIMITS.cells) throw tooManyCells(file);
  if (rows > INPUT_LIMITS.samples) throw overLimit(file, `${INPUT_LIMITS.samples} rows`);
  for (const { columns } of groups) {
    if (columns.length !== leaves.length) throw new Error("a row group does not have the schema's columns");
    for (const [index, column] of columns.entries()) leaves[index]!.chunks.push(chunkOf(column, bytes));
  }
  return { fields, groupRows };
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

function metadataOf(bytes: Bytes, file: string): FileMetaData {
  const encrypted = () =>
    new InputError({ file, problem: "this Parquet file is encrypted", remedy: "Write it again without encryption." });
  const end = Math.max(0, bytes.size - 8);
  const tail = bytes.read(end, 8);
  const mark = tail.subarray(-4).toString("latin1");
  if (mark === "PARE") throw encrypted();
  if (mark !== "PAR1" || bytes.size < 12) throw new Error("it is cut short, or is another kind of file");
  const length = countOf(tail.readUInt32LE(), Math.min(end, INPUT_LIMITS.fileBytes), "the footer's length");
  const footer = bytes.read(end - length, length + 8);
  checkThrift(footer.subarray(0, length));
  const metadata = parquetMetadata(footer, { geoparquet: false });
  if (metadata.row_groups.some(({ columns }) => columns.some((column) => column.crypto_metadata))) throw encrypted();
  return metadata;
}

/** The schema is a tree written out in order. This walks it without recursion, before hyparquet does with. */
function checkSchema(schema: readonly SchemaElement[], file: string): void {
  const childrenLeft: number[] = [];
  let leaves = 0;
  for (const { name, num_children = 0, type } of schema) {
    if (typeof name !== "string") throw new Error("a column has no name");
    while (childrenLeft.at(-1) === 0) childrenLeft.pop();
    if (childrenLeft.length > INPUT_LIMITS.parquetDepth) {
      const problem = `a column is nested deeper than the limit of ${INPUT_LIMITS.parquetDepth} levels`;
      throw new InputError({ file, problem, remedy: "Leave that column out, or flatten it." });
    }
    if (childrenLeft.length > 0) {
      childrenLeft.push(childrenLeft.pop()! - 1);
      if (num_children === 0 && type === undefined) throw new Error("a column has no type");
    }
    if (num_children === 0) checkWidth(++leaves, file);
    else childrenLeft.push(countOf(num_children, schema.length, "a group's number of columns"));
  }
}

function leavesOf(schemaPath: SchemaTree[]): Leaf[] {
  const node = schemaPath.at(-1)!;
  // A variant stays the struct of bytes that it is stored as: unpacking it has no limit.
  if (node.element.logical_type?.type === "VARIANT") delete node.element.logical_type;
  if (node.children.length > 0) return node.children.flatMap((child) => leavesOf([...schemaPath, child]));
  // Some writers mark the root as repeated.
  schemaPath[0]!.element.repetition_type = "REQUIRED";
  const [maxRepetition, maxDefinition] = [getMaxRepetitionLevel(schemaPath), getMaxDefinitionLevel(schemaPath)];
  return [{ node, schemaPath, isFlat: isFlatColumn(schemaPath), maxRepetition, maxDefinition, chunks: [] }];
}

function chunkOf({ meta_data: meta, file_path }: ColumnChunk, bytes: Bytes): Chunk {
  if (meta === undefined || file_path) throw new Error("a column's data is in another file");
  const start = countOf(meta.dictionary_page_offset || meta.data_page_offset, bytes.size, "a column's place");
  const length = countOf(meta.total_compressed_size, bytes.size - start, "a column's size");
  return {
    read: () => bytes.read(start, length),
    storedBytes: length,
    codec: meta.codec,
    values: countOf(meta.num_values, ANY, "a column's number of values"),
    unpackedBytes: countOf(meta.total_uncompressed_size, ANY, "a column's unpacked size"),
  };
}

/** Refuses columns that the footer shows to be over a limit. */
export function checkedTotals(fields: readonly Field[], fileBytes: number, file: string) {
  const leaves = fields.flatMap((field) => field.leaves);
  const valuesOf = ({ chunks }: Leaf) => sum(chunks.map(({ values }) => values));
  const values = sum(leaves.map(valuesOf));
  if (values > INPUT_LIMITS.parquetValues) throw tooManyValues(file);

  // Each level above a value can become an object, and a list has all its members for each item of the longest.
  const listOf = ({ schemaPath, node }: Leaf) =>
    schemaPath.find(({ element }) => element.repetition_type === "REPEATED") ?? node;
  const longest = new Map<SchemaTree, number>();
  for (const leaf of leaves) longest.set(listOf(leaf), Math.max(longest.get(listOf(leaf)) ?? 0, valuesOf(leaf)));
  const cells = sum(leaves.map((leaf) => longest.get(listOf(leaf))! * leaf.node.path.length));
  if (cells > INPUT_LIMITS.cells) throw overLimit(file, `${INPUT_LIMITS.cells} cells, with those in lists and structs`);

  const unpackedOf = (leaf: Leaf) => {
    const { type, type_length } = leaf.node.element;
    const width = type === "FIXED_LEN_BYTE_ARRAY" ? countOf(type_length, ANY, "a column's width") : 0;
    return Math.max(width * valuesOf(leaf), sum(leaf.chunks.map((chunk) => chunk.unpackedBytes)));
  };
  const unpackedBytes = sum(leaves.map(unpackedOf));
  if (unpackedBytes > INPUT_LIMITS.parquetBytes) throw tooManyBytes(file);

  const storedBytes = sum(leaves.flatMap(({ chunks }) => chunks.map((chunk) => chunk.storedBytes)));
  if (storedBytes > fileBytes) throw new Error("its columns overlap");
  if (storedBytes > INPUT_LIMITS.parquetBytes) throw tooManyBytes(file);
  return { values, unpackedBytes };
}
