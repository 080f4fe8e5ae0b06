// Hugging Face's `audiofolder`: clips in folders, with or without a table of them.

import { basename, dirname, resolve } from "node:path";
import { InputError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { hasAudioExtension, inNaturalOrder } from "../../folder.ts";
import { readTableOrText } from "../../read-table.ts";
import type { Row } from "../../table.ts";
import { quoteSome } from "../../wording.ts";
import { checkNoSplit, choose } from "../choose.ts";
import type { Download, LayoutReader, Request } from "../download.ts";
import { filesOf, namedLike, onlyCopy, otherShape, severalCopies, within } from "../find.ts";
import { withConventions } from "../hugging-face.ts";

const SPLIT = /^(train(ing)?|val(id(ation)?)?|dev|test(ing)?|eval(uation)?)$/i;
/** Below the given folder, a name need only hold such a word, as `test_clean` does. */
const isSplitFolder = (name: string) => name.split(/[-._ \d]+/).some((word) => SPLIT.test(word));
const CLIP_COLUMN = /^(?:(.+)[ _-])?file[ _-]name$/i;

/** What the clips outside any split's folder are called, where others are in one. */
const NO_SPLIT = "unsplit";

/** The items of the split that was asked for. Each one's split is the first folder of its path that is named like one. */
function ofSplit<Item>(request: Request, items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  const parts = items.map((item) => {
    const folders = pathOf(item).split(/[/\\]/).slice(0, -1);
    return { item, split: folders.find(isSplitFolder) ?? NO_SPLIT };
  });
  if (parts.some(({ split }) => split !== NO_SPLIT)) return choose(request, parts, "split").map(({ item }) => item);
  if (request.split !== basename(resolve(request.path))) checkNoSplit(request);
  return [...items];
}

/** Without a table, a clip's folder is its `label`. */
function readFolders(request: Request, files: readonly string[]): Download {
  const all = files.filter(hasAudioExtension).map((file) => within(request, file));
  if (all.length === 0)
    throw otherShape(request, "metadata.csv, metadata.jsonl or metadata.parquet, or folders of clips");
  const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
  const paths = inNaturalOrder(ofSplit(request, all, (path) => path));
  paths.sort((a, b) => Number(folderOf(a) > folderOf(b)) - Number(folderOf(a) < folderOf(b)));
  const rows = paths.map((path) => {
    const label = path.split("/").at(-2) ?? "";
    return { cells: [path, isSplitFolder(label) ? "" : label] };
  });
  return {
    table: withConventions({ file: request.path, header: ["audio", "label"], rows }, [0], request),
    folder: request.path,
  };
}

async function readMetadata(request: Request, file: string, isOneSplit: boolean): Promise<Download> {
  const { reading } = request;
  const table = await readTableOrText(file, reading);
  const { header = [], rows = [] } = typeof table === "string" ? {} : table;
  const audioColumns = [...header.keys()].filter((column) => CLIP_COLUMN.test(header[column]!));
  if (audioColumns.length === 0) {
    const problem = `the layout audiofolder expects a column "file_name", but found ${header.length > 0 ? quoteSome(header, 12) : "no header"}`;
    const remedy = `Add that column, or give this file as a manifest and leave out ${optionWord("layout")}.`;
    throw new InputError({ file, problem, remedy });
  }
  // Hugging Face shows `file_name` as `audio` and `X_file_name` as `X`, and a user may know a column by either.
  const titles = header.map((title, column) =>
    audioColumns.includes(column) && !reading.columns?.isTitle(title)
      ? (CLIP_COLUMN.exec(title)![1] ?? "audio")
      : title,
  );
  const own = isOneSplit ? rows : ofSplit<Row>(request, rows, ({ cells }) => String(cells[audioColumns[0]!]));
  return { table: withConventions({ file, header: titles, rows: own }, audioColumns, request), folder: dirname(file) };
}

export const read: LayoutReader = async (request) => {
  const files = filesOf(request);
  const tables = namedLike(files, /^metadata\.(csv|jsonl|parquet)$/).map(({ file }) => {
    const folder = dirname(file);
    return { file, folder, split: basename(folder) };
  });
  if (tables.length === 0) return readFolders(request, files);
  const isBySplit = tables.some(({ split }) => SPLIT.test(split) || split === request.split);
  const [table, rival] = onlyCopy(request, isBySplit ? choose(request, tables, "split") : tables);
  if (rival) throw severalCopies(request, [table!.file, rival.file]);
  return readMetadata(request, table!.file, isBySplit);
};
