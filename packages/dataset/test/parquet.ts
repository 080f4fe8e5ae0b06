import { parquetWriteBuffer } from "hyparquet-writer";

/** A Parquet file of string columns. The first row is the header, and a cell that a row lacks is null. */
export function parquet([header = [], ...rows]: readonly (readonly (string | null)[])[]): Uint8Array {
  const columnData = header.map((name, column) => ({
    name: name ?? "",
    type: "STRING" as const,
    data: rows.map((row) => row[column] ?? null),
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}
