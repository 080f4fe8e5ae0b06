// What a layout's reader is handed and gives back: a download as the table that a manifest of it would be.
import { InputError } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import type { ColumnName } from "../columns/names.ts";
import type { DatasetInputs, Reading } from "../inputs.ts";
import type { Table } from "../table.ts";
import { quoteSome } from "../wording.ts";
import type { PackedClip } from "./packed-clip.ts";

export type Request = Pick<DatasetInputs, "split" | "sourceLang" | "targetLang"> & {
  /** As the user wrote it. */
  readonly path: string;
  readonly layout: string;
  readonly reading: Reading;
};

/** The paths in the table start from `folder`, and may not leave it. */
export type Download = { readonly table: Table; readonly folder: string };

export type LayoutReader = (request: Request) => Promise<Download>;

type Tag = "speaker" | "gender" | "talk" | "intensity" | "sentence_number" | "corpus";

/** One sample, under the names of a manifest's columns. */
export type Entry = { readonly id: string } & { readonly [Name in ColumnName | Tag]?: string | PackedClip };

/** Counts what a download has and the test set lacks. `why` ends the sentence "left out 3 clips …". */
export function reportLeftOut({ path, reading }: Request, names: readonly string[], noun: string, why: string): void {
  if (names.length === 0) return;
  const message = `${path}: left out ${counted(names.length, noun)} ${why}: ${quoteSome(names)}.`;
  reading.warnings.push({ code: "rows-left-out", message });
}

/** The entries in their order. `shared` holds what all have in common, such as their languages. */
export function tableOfEntries(request: Request, all: readonly Entry[], shared: Omit<Entry, "id">): Table {
  const seen = new Set<string>();
  const unusable = new Set(all.filter(({ id }) => id === "" || seen.size === seen.add(id).size));
  const ids = [...unusable].map(({ id }) => id);
  reportLeftOut(request, ids, "row", "whose id is empty or that of an earlier row");
  const entries = all.filter((entry) => !unusable.has(entry));
  if (entries.length === 0) {
    const reasons = request.reading.warnings.map(({ message }) => `${message} `).join("");
    const remedy = `${reasons}Check that the download is complete.`;
    throw new InputError({ file: request.path, problem: "found no sample that can be used", remedy });
  }
  const own = Object.keys(entries[0]!) as (keyof Entry)[];
  const sharedCells = Object.values(shared);
  const rows = entries.map((entry) => ({ cells: [...own.map((name) => entry[name]), ...sharedCells] }));
  return { file: request.path, header: [...own, ...Object.keys(shared)], rows };
}
