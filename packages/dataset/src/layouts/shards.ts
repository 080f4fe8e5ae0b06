// The Parquet files of a Hugging Face data set as one table, whose audio stays in them until it is needed.
import { basename, dirname, resolve } from "node:path";
import { InputError } from "@openstbench/core";
import { groupedBy, isRecord } from "@openstbench/core/internal";
import { MissingClip } from "../clip-paths.ts";
import { inNaturalOrder } from "../folder.ts";
import { openShard, type Shard } from "../formats/parquet/shard.ts";
import { checkRowCount, type Row } from "../table.ts";
import { quoteSome } from "../wording.ts";
import { ConfinedFinder } from "./confined-finder.ts";
import type { Request } from "./download.ts";
import { type Pack, PackedClip } from "./packed-clip.ts";

const NUMBERED = /^(.+?)-\d+-of-(\d+)(?:-\w+)?\.parquet$/i;

/** The split is in the name, as in `test-00000-of-00002.parquet` and `test.parquet`, or above it, as in `test/0000.parquet`. */
export function shardsAmong(files: readonly string[]) {
  return files
    .filter((file) => /\.parquet$/i.test(file))
    .map((file) => {
      const [name, folder] = [basename(file), dirname(resolve(file))];
      const split = NUMBERED.exec(name)?.[1] ?? /^(\D+)\.parquet$/i.exec(name)?.[1] ?? basename(folder);
      return { file, folder, split };
    });
}

/** A place is `column/group/row`. One row group is in memory at a time, and a damaged one spares the others. */
const packOf = (file: string, clipsOf: Shard["clipsOf"]): Pack => ({
  file,
  async unpack(places, take) {
    let fault: unknown;
    for (const own of groupedBy(places, (place) => place.slice(0, place.lastIndexOf("/"))).values()) {
      const [column, group] = own[0]!.split("/").map(Number);
      try {
        const clips = clipsOf(column!, group!);
        for (const place of own) await take(place, clips[Number(place.split("/")[2])]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        fault ??= error;
      }
    }
    if (fault) throw fault;
  },
});

function rowsOf(file: string, { table, audioColumns, groupRows, clipsOf }: Shard, { reading }: Request): Row[] {
  const pack = packOf(file, clipsOf);
  const finder = new ConfinedFinder(dirname(file), reading);
  const places = groupRows.flatMap((rows, group) => Array.from({ length: rows }, (_, row) => `${group}/${row}`));
  return table.rows.map(({ cells }, index) => ({
    cells: cells.map((cell, column) => {
      if (!audioColumns.includes(column)) return cell;
      const path = isRecord(cell) && typeof cell.path === "string" && cell.path !== "" ? cell.path : undefined;
      const otherwise = () =>
        path ? finder.find(path, { file, index }) : new MissingClip(file, `row ${index + 1} has no audio`);
      return new PackedClip(pack, `${column}/${places[index]}`, otherwise, path);
    }),
  }));
}

/** The rows of one split's files, in the order of their names. Each cell of an audio column is a `PackedClip`. */
export function readShards(request: Request, shards: readonly { readonly file: string }[]) {
  const files = inNaturalOrder(shards.map(({ file }) => file));
  const stated = Number(NUMBERED.exec(basename(files[0]!))?.[2] ?? files.length);
  if (stated !== files.length && files[0] !== request.path) {
    const message = `${request.path}: found ${files.length} of the split's files, whose names say that there are ${stated}.`;
    request.reading.warnings.push({ code: "missing-shards", message });
  }
  const rows: Row[] = [];
  // Rows are counted within each file, so that no id depends on which other files are there.
  const places: string[] = [];
  let first: { header: readonly string[]; audioColumns: readonly number[] } | undefined;
  for (const file of files) {
    const shard = openShard(file);
    const { header = [] } = shard.table;
    first ??= { header, audioColumns: shard.audioColumns };
    if (header.join("\n") !== first.header.join("\n")) {
      const problem = `expected the columns of ${basename(files[0]!)} (${quoteSome(first.header, 12)}), but found ${quoteSome(header, 12)}`;
      throw new InputError({ file, problem, remedy: "Keep the files of one data set in a folder of their own." });
    }
    const stem = basename(file).replace(/\.parquet$/i, "");
    const name = /^\d/.test(stem) ? `${basename(dirname(resolve(file)))}-${stem}` : stem;
    for (const [index, row] of rowsOf(file, shard, request).entries()) {
      rows.push(row);
      places.push(`${name}_${index}`);
    }
    checkRowCount(rows.length, request.path);
  }
  return { file: files[0]!, ...first!, rows, places };
}
