// A Parquet file of Hugging Face's, which may hold gigabytes of audio. Only the parts that are asked for are read.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { isRecord } from "@openstbench/core/internal";
import type { Table } from "../../table.ts";
import { unreadable } from "../../text-file.ts";
import type { Bytes, Field } from "./footer.ts";
import { openParquet } from "./parquet.ts";

export type Shard = {
  /** All columns. A cell of an audio column is its `{ path }`, without its bytes. */
  readonly table: Table;
  readonly audioColumns: readonly number[];
  readonly groupRows: readonly number[];
  /** The clips of one column in one row group. */
  clipsOf(column: number, group: number): (Uint8Array | undefined)[];
};

/** The file is opened for each read, so that nothing is left to close, however many shards there are. */
function bytesOnDisk(path: string): Bytes {
  const orExplain = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (cause) {
      throw unreadable(path, cause);
    }
  };
  const read = (start: number, length: number) => {
    const descriptor = orExplain(() => openSync(path, "r"));
    try {
      const buffer = Buffer.allocUnsafeSlow(length);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
    } finally {
      closeSync(descriptor);
    }
  };
  return { size: orExplain(() => statSync(path).size), read };
}

const isAudio = ({ tree }: Field) =>
  ["bytes", "path"].every((member) => tree.children.some(({ element }) => element.name === member));

/** A struct as if it had only the one member. */
function memberOf({ tree, leaves }: Field, member: string): Field {
  const children = tree.children.filter(({ element }) => element.name === member);
  return { tree: { ...tree, children }, leaves: leaves.filter(({ node }) => node.path[1] === member) };
}

export function openShard(path: string): Shard {
  const { layout, read } = openParquet(bytesOnDisk(path), path);
  const { fields, groupRows } = layout;
  return {
    table: read({ fields: fields.map((field) => (isAudio(field) ? memberOf(field, "path") : field)), groupRows }),
    audioColumns: [...fields.keys()].filter((column) => isAudio(fields[column]!)),
    groupRows,
    clipsOf(column, group) {
      const { tree, leaves } = memberOf(fields[column]!, "bytes");
      const inGroup = leaves.map((leaf) => ({ ...leaf, chunks: [leaf.chunks[group]!] }));
      const { rows } = read({ fields: [{ tree, leaves: inGroup }], groupRows: [groupRows[group]!] });
      return rows.map(({ cells: [cell] }) =>
        isRecord(cell) && cell.bytes instanceof Uint8Array ? cell.bytes : undefined,
      );
    },
  };
}
