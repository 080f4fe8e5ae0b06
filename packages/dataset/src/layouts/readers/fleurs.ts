// FLEURS. Every language reads the same sentences, so a translation is another language's text under the same number.

import { basename, dirname, join } from "node:path";
import { InputError } from "@openstbench/core";
import { loadPart } from "@openstbench/core/internal";
import { statOf, stemOf } from "../../folder.ts";
import { readText } from "../../text-file.ts";
import { choose, languagesOf } from "../choose.ts";
import { type Entry, type LayoutReader, type Request, reportLeftOut, tableOfEntries } from "../download.ts";
import { filesOf, namedLike, onlyCopy, otherShape } from "../find.ts";
import { PackedClip } from "../packed-clip.ts";
import { cellsByTitle, tabbedRows } from "../tables.ts";

const TABLE = /^(train|dev|validation|test)(\.tsv|-\d+-of-\d+\.parquet)$/;
const LANGUAGE = /^[a-z]{2,3}(_[a-z\d]+){1,2}$/;
const FIELDS = 7;

type Recording = Entry & { readonly source: string; readonly sentence_number: string };

/** The Parquet files call the dev split `validation`. */
const splitNamed = (name: string) => (name === "validation" ? "dev" : name);

function tablesIn(request: Request, levels?: number) {
  return namedLike(filesOf(request, /^audio$/, levels), TABLE)
    .map(({ file, groups: [split, ending] }) => {
      const folder = dirname(file);
      const language = basename(folder);
      return {
        file,
        folder,
        split: splitNamed(split!),
        sourceLang: language,
        targetLang: language,
        isTsv: ending === ".tsv",
      };
    })
    .filter(({ sourceLang }) => LANGUAGE.test(sourceLang));
}

type Part = ReturnType<typeof tablesIn>[number];

const audioFolderOf = ({ folder, split }: Part) => join(folder, "audio", split);

/** A whole clone has each split in both forms, of which one will do. */
function oneForm(request: Request, parts: readonly Part[], isReady: (tsv: Part) => unknown): Part[] {
  const ready = parts.filter((part) => part.isTsv && isReady(part));
  const packed = parts.filter(({ isTsv }) => !isTsv);
  return onlyCopy(request, [ready, packed].find(({ length }) => length > 0) ?? parts);
}

async function readTsv({ file }: Part, request: Request): Promise<Recording[]> {
  const rows = [...tabbedRows(await readText(file, request.reading))];
  const broken = new Set(rows.filter(({ cells }) => cells.length !== FIELDS || !/^\d+$/.test(cells[0]!)));
  if (broken.size === rows.length) {
    const problem = `the layout fleurs expects ${FIELDS} fields, a sentence's number first, but found ${rows[0]?.cells.length ?? 0}`;
    throw new InputError({
      file,
      line: rows[0]?.line,
      problem,
      remedy: "Download the file again (in a Git clone, run git lfs pull).",
    });
  }
  const lines = [...broken].map(({ line }) => `${basename(dirname(file))}/${basename(file)}:${line}`);
  reportLeftOut(request, lines, "row", `without FLEURS's ${FIELDS} fields`);
  return rows
    .filter((row) => !broken.has(row))
    .map(({ cells: [number, clip, raw, , , , gender] }) => ({
      id: stemOf(clip!),
      source_audio: clip,
      source: raw!.trim(),
      sentence_number: number!,
      gender: gender!.trim().toLowerCase(),
    }));
}

async function readParquet(parts: readonly Part[], request: Request): Promise<Recording[]> {
  const { file, header, rows } = (await loadPart("the Parquet reader", () => import("../shards.ts"))).readShards(
    request,
    parts,
  );
  const { cell, text } = cellsByTitle(request, file, header, ["id", "audio", "raw_transcription"]);
  return rows.map((row, index) => {
    const audio = cell(row, "audio");
    return {
      id: stemOf(text(row, "audio")) || `row_${index}`,
      source_audio: audio instanceof PackedClip ? audio : undefined,
      source: text(row, "raw_transcription"),
      sentence_number: text(row, "id"),
    };
  });
}

const recordingsOf = (parts: readonly Part[], request: Request) =>
  parts[0]!.isTsv ? readTsv(parts[0]!, request) : readParquet(parts, request);

export const read: LayoutReader = async (given) => {
  const request = { ...given, split: given.split && splitNamed(given.split) };
  const tables = tablesIn(request);
  if (tables.length === 0) throw otherShape(request, "tables such as data/en_us/test.tsv");
  const isUnpacked = (part: Part) => statOf(audioFolderOf(part))?.isDirectory();
  const sources = oneForm(request, choose(request, tables, "sourceLang", "split"), isUnpacked);
  const source = sources[0]!;
  const folder = audioFolderOf(source);
  if (source.isTsv && !isUnpacked(source)) {
    throw otherShape(request, `the clips in ${source.split}/, from ${source.split}.tar.gz`, dirname(folder));
  }

  // The other languages lie beside this one, even where its own folder was given.
  const beside = { ...request, path: dirname(source.folder) };
  const others = [...tables, ...tablesIn(beside, 1)].filter(
    (it, at, all) =>
      it.split === source.split &&
      it.sourceLang !== source.sourceLang &&
      all.findIndex(({ file }) => file === it.file) === at,
  );
  if (others.length === 0)
    throw otherShape(beside, `the target language's ${source.split}.tsv, in a folder beside ${source.sourceLang}`);
  const targets = oneForm(request, choose(request, others, "targetLang"), () => true);
  const { targetLang } = targets[0]!;
  const translated = (await recordingsOf(targets, request)).filter((it) => it.source !== "");
  const translations = new Map(translated.toReversed().map((it) => [it.sentence_number, it.source]));

  const entries = (await recordingsOf(sources, request)).map((it) => ({
    ...it,
    reference: translations.get(it.sentence_number),
  }));
  const alone = entries.filter(({ reference }) => reference === undefined).map(({ id }) => id);
  reportLeftOut(request, alone, "recording", `whose sentence ${targetLang} lacks`);
  const paired = entries.filter(({ reference }) => reference !== undefined);
  return { table: tableOfEntries(request, paired, languagesOf(request, { ...source, targetLang })), folder };
};
