import { runInNewContext } from "node:vm";
import { InputError } from "@openstbench/core";
import { isRecord, messageOf } from "@openstbench/core/internal";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import type { Table } from "../../table.ts";
import { quote } from "../../wording.ts";
import { type Budget, budgetFor } from "./budget.ts";
import { readChunk } from "./chunk.ts";
import { type Bytes, checkedTotals, type Field, type Layout, layoutOf } from "./footer.ts";
import { decodeIfText } from "./values.ts";

/** Time allowed, some ten times what a slow machine needs. */
const BASE_MS = 10_000;
const MS_PER_BYTE = 1e-4;
const MS_PER_VALUE = 1e-2;

/**
 * Reads a Parquet file. A cell is a string, number, boolean, `Uint8Array` or null, or a list or object of those.
 *
 * hyparquet trusts the sizes and counts in a file, so its decoders are called page by page, after our checks. That
 * takes its inner modules, which is why its version is pinned.
 */
export function parseParquet(bytes: Buffer, file: string): Table {
  const { layout, read } = openParquet(
    { size: bytes.length, read: (start, length) => bytes.subarray(start, start + length) },
    file,
  );
  return read(layout);
}

/** Reads the footer. `read` takes its layout or any part of that, and the limits hold for each such part. */
export function openParquet(bytes: Bytes, file: string) {
  const read = (part: Layout): Table =>
    explained(file, () => {
      const { unpackedBytes, values } = checkedTotals(part.fields, bytes.size, file);
      return within(BASE_MS + unpackedBytes * MS_PER_BYTE + values * MS_PER_VALUE, () => tableOf(part, file));
    });
  return { layout: explained(file, () => within(BASE_MS, () => layoutOf(bytes, file))), read };
}

function explained<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw cause instanceof InputError ? cause : damaged(file, "could not be read as Parquet", cause);
  }
}

function damaged(file: string, what: string, cause: unknown): InputError {
  const remedy = "Download or write the file again (in a Git clone, run git lfs pull), or save it as JSONL.";
  return new InputError({ file, problem: `${what} (${quote(messageOf(cause), 100)})`, remedy }, { cause });
}

/** Damaged data can send a decoder round in circles, and only a script's timeout stops code that never yields. */
function within<Result>(ms: number, work: () => Result): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: Math.ceil(ms) }) as Result;
  } catch (cause) {
    const isLate = isRecord(cause) && cause.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw isLate ? new Error(`decoding did not end within ${Math.round(ms / 1000)} seconds`) : cause;
  }
}

function tableOf({ fields, groupRows }: Layout, file: string): Table {
  const budget = budgetFor(file);
  const columns = fields.map((field) => {
    try {
      return cellsOf(field, groupRows, budget);
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      throw damaged(file, `the Parquet column ${quote(field.tree.element.name)} could not be read`, cause);
    }
  });
  const rows = (columns[0] ?? []).map((_, row) => ({ cells: columns.map((column) => column[row]) }));
  return { file, header: fields.map(({ tree }) => tree.element.name), rows };
}

function cellsOf({ tree, leaves }: Field, groupRows: readonly number[], budget: Budget): unknown[] {
  const chunks = leaves.map((leaf) => {
    const ofLeaf = leaf.chunks.map((chunk, group) => readChunk(leaf, chunk, groupRows[group]!, budget));
    decodeIfText(
      leaf,
      ofLeaf.flatMap(({ data }) => data),
    );
    return ofLeaf;
  });
  return groupRows.flatMap((rows, group): unknown[] => {
    if (leaves[0]!.isFlat) return chunks[0]![group]!.data.flat();
    const byPath = new Map(leaves.map(({ node }, index) => [node.path.join("."), chunks[index]![group]!]));
    if (byPath.size < leaves.length) throw new Error("two of its members have the same name");
    return assembleColumn(tree, byPath, DEFAULT_PARSERS, 0, rows);
  });
}
