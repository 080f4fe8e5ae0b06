// Tiny, invented downloads in the shapes that the data sets' publishers and loaders describe.
import { join } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { loadInputs, type ScoreInputs } from "../src/internal.ts";
import type { Files } from "./helpers.ts";

export type AudioCell = { readonly bytes: Uint8Array | null; readonly path: string | null } | null;

/** Enough of a WAV file to be known by its first bytes. */
export const wav = (mark: string) => new Uint8Array(Buffer.from(`RIFF\xff\0\0\0WAVE${mark}`, "latin1"));

type Cells = readonly (string | null)[] | readonly number[] | readonly AudioCell[];

/** A Parquet file as Hugging Face writes it: a column of objects is a struct of `bytes` and `path`. */
export function shard(columns: Record<string, Cells>, rowGroupSize = 2): Uint8Array {
  const repetition_type = "OPTIONAL";
  const text = (name: string) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type }) as const;
  const fields = Object.entries(columns).map(([name, cells]) => {
    if (typeof cells[0] === "number") return [{ name, type: "INT32", repetition_type } as const];
    if (typeof cells[0] === "string") return [text(name)];
    const bytes = { name: "bytes", type: "BYTE_ARRAY", repetition_type } as const;
    return [{ name, num_children: 2, repetition_type } as const, bytes, text("path")];
  });
  const schema = [{ name: "root", num_children: fields.length }, ...fields.flat()];
  const columnData = Object.entries(columns).map(([name, data]) => ({ name, data: [...data] }));
  return new Uint8Array(
    parquetWriteBuffer({ schema, columnData, rowGroupSize, codec: "UNCOMPRESSED", statistics: false }),
  );
}

/** `read` loads the download at a path within the new folder. `column` gives a field with paths relative again. */
export function download(layout: string | undefined, files: Files) {
  const root = folderWith(files);
  const at = (name: string) => join(root, name);
  const clipFolder = join(folderWith(), "clips");
  async function read(inputs: ScoreInputs = {}, path = ".") {
    const { systems, warnings } = await loadInputs({ layout, manifest: at(path), clipFolder, ...inputs });
    const { samples } = systems[0]!;
    const relative = (value: unknown) => (typeof value === "string" ? value.replace(`${root}/`, "") : value);
    return {
      samples,
      ids: samples.map(({ id }) => id),
      said: warnings.map(({ code, message }) => `${code}: ${message.replaceAll(root, "")}`),
      column: (field: keyof (typeof samples)[number]) => samples.map((sample) => relative(sample[field])),
      tag: (name: string) => samples.map(({ tags }) => tags?.[name]),
    };
  }
  return { at, clipFolder, read };
}
