// CoVoST 2: translations of Common Voice 4, which has the clips, the transcripts and the speakers.
import { basename, dirname, join } from "node:path";
import { statOf, stemOf } from "../../folder.ts";
import { parseEscaped } from "../../formats/delimited.ts";
import { languageKey } from "../../languages.ts";
import { readText } from "../../text-file.ts";
import { choose, languagesOf } from "../choose.ts";
import { type Entry, type LayoutReader, type Request, reportLeftOut, tableOfEntries } from "../download.ts";
import { filesOf, namedLike, onlyCopy, otherShape } from "../find.ts";
import { cellsByTitle, tabbedRows } from "../tables.ts";

/** The download has no split in its name. The tables that the publisher's script makes of it do. */
const TABLE = /^covost_v2\.([a-zA-Z-]+)_([a-zA-Z-]+)(?:\.(\w+))?\.tsv$/;

const SPLITS = ["train", "dev", "test"];

type Translation = Entry & { readonly source_audio: string };

async function readTranslations(file: string, needed: readonly string[], request: Request) {
  const [header, ...all] = parseEscaped({ firstLine: 1, text: await readText(file, request.reading) });
  const { text } = cellsByTitle(request, file, header!.cells, ["path", "translation", ...needed]);
  const rows = all.filter(({ cells }) => cells.join("").trim() !== "");
  const isWhole = ({ cells }: (typeof rows)[number]) => cells.length === header!.cells.length;
  const lines = rows.filter((row) => !isWhole(row)).map(({ line }) => `${basename(file)}:${line}`);
  reportLeftOut(request, lines, "row", "with more or fewer cells than the header");
  return rows.filter(isWhole).map((row) => ({
    split: text(row, "split"),
    entry: {
      id: stemOf(text(row, "path")),
      source_audio: text(row, "path"),
      source: text(row, "sentence"),
      reference: text(row, "translation"),
      speaker: text(row, "client_id"),
    },
  }));
}

/** Adds Common Voice's transcripts and speakers. Rows that it lacks are dropped, as the publisher's script drops them. */
async function joined(translations: readonly Translation[], folder: string, request: Request): Promise<Entry[]> {
  const file = join(folder, "validated.tsv");
  if (!statOf(file)) throw otherShape(request, "validated.tsv of Common Voice 4 beside clips/", folder);
  const rows = tabbedRows(await readText(file, request.reading));
  const { text } = cellsByTitle(request, file, rows.next().value?.cells ?? [], ["path", "sentence", "client_id"]);
  const wanted = new Set(translations.map(({ source_audio }) => source_audio));
  const found = new Map<string, Omit<Entry, "id">>();
  for (const row of rows) {
    const path = text(row, "path");
    // The publisher's script takes a backslash for an escape here too.
    const source = text(row, "sentence").replace(/\\(.)/g, "$1");
    if (wanted.has(path)) found.set(path, { source, speaker: text(row, "client_id") });
  }
  const lacking = [...wanted].filter((path) => !found.has(path));
  reportLeftOut(request, lacking, "row", "whose clip is not in validated.tsv, which must be of Common Voice 4");
  return translations.flatMap((it) => (found.has(it.source_audio) ? { ...it, ...found.get(it.source_audio) } : []));
}

/** The folder with `clips/`: the table's own, or the one that is named after the language, or the only one. */
function commonVoiceFor(table: { folder: string; sourceLang: string }, files: readonly string[], request: Request) {
  const all = namedLike(files, /^clips$/).map(({ file }) => ({ folder: dirname(file) }));
  if (all.length === 0)
    throw otherShape(request, "Common Voice 4's clips/ beside CoVoST's tables, or in a folder there");
  const own = all.filter(({ folder }) => folder === table.folder);
  const named = all.filter(({ folder }) => languageKey(basename(folder)) === languageKey(table.sourceLang));
  return onlyCopy(request, [own, named].find(({ length }) => length > 0) ?? all)[0]!.folder;
}

export const read: LayoutReader = async (request) => {
  const files = filesOf(request, /^clips$/);
  const tables = namedLike(files, TABLE).flatMap(({ file, groups: [sourceLang, targetLang, own] }) =>
    (own ? [own] : SPLITS).map((split) => ({
      file,
      folder: dirname(file),
      sourceLang: sourceLang!,
      targetLang: targetLang!,
      split,
      isJoined: Boolean(own),
    })),
  );
  if (tables.length === 0) throw otherShape(request, "a table such as covost_v2.en_de.tsv or covost_v2.en_de.test.tsv");
  const chosen = choose(request, tables, "sourceLang", "targetLang", "split");
  const ready = chosen.filter(({ isJoined }) => isJoined);
  const table = onlyCopy(request, ready.length > 0 ? ready : chosen)[0]!;
  const folder = commonVoiceFor(table, files, request);

  const rows = await readTranslations(table.file, table.isJoined ? ["sentence"] : ["split"], request);
  const labels = table.split === "train" ? ["train", "train_covost"] : [table.split];
  const own = rows.filter(({ split }) => table.isJoined || labels.includes(split)).map(({ entry }) => entry);
  const entries = table.isJoined ? own : await joined(own, folder, request);
  return { table: tableOfEntries(request, entries, languagesOf(request, table)), folder: join(folder, "clips") };
};
