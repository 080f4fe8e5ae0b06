import { dirname, join, resolve } from "node:path";
import { type AudioInput, InputError, OptionError, type Warning } from "@openstbench/core";
import { type FieldKind, isRecord } from "@openstbench/core/internal";
import { eventsOf, languageOf, nameOf, type Place, pathOf, textOf, textsOf } from "./cells.ts";
import { ClipFinder, MissingClip } from "./clip-paths.ts";
import { type Column, columnOfIdLines, columnOfTable, placeIn, withIds } from "./column.ts";
import { type ColumnName, fieldOf } from "./columns/names.ts";
import { hasAudioExtension, listFolder, statOf, stemOf } from "./folder.ts";
import { tableOfJson } from "./formats/json-table.ts";
import { beginWithIds, isKaldiText, splitId, splitLines } from "./formats/lines.ts";
import { isPlain } from "./given-clips.ts";
import type { GivenInput, Input, Reading } from "./inputs.ts";
import { PackedClip } from "./layouts/packed-clip.ts";
import { once } from "./once.ts";
import { asOwnClips, nameInCell } from "./pairing/keys.ts";
import { plainFileName, readTableOrText } from "./read-table.ts";
import { noSamples } from "./table.ts";
import { termsOf } from "./terms/cell.ts";
import { labelOf, readText, unreadable } from "./text-file.ts";
import { quote, quoteSome } from "./wording.ts";

const isAudioColumn = (name: ColumnName): boolean => fieldOf(name)?.kind === "clip";

/** Reads the cells of one input, whatever its form. */
export async function readCells(input: Input<unknown>, name: ColumnName, reading: Reading): Promise<Column> {
  if (typeof input !== "string") return cellsInMemory(input, name, reading);
  const stats = statOf(input);
  if (stats?.isDirectory()) return isAudioColumn(name) ? folderOfClips(input) : folderOfTexts(input, reading);
  if (isAudioColumn(name) && hasAudioExtension(input)) {
    if (stats === undefined) throw unreadable(input, { code: "ENOENT" });
    return { label: input, values: [input], pairing: "position" };
  }
  const column = await readFile(input, name, reading);
  if (column.values.length > 0) return column;
  throw noSamples(column.label);
}

async function readFile(path: string, name: ColumnName, reading: Reading): Promise<Column> {
  const content = await readTableOrText(path, { ...reading, givenFor: name });
  return typeof content === "string"
    ? cellsOfLines(path, content, name, reading)
    : columnOfTable(content, name, reading);
}

function cellsInMemory(input: Exclude<Input<unknown>, string>, name: ColumnName, reading: Reading): Column {
  const label = `the ${name} list`;
  if (Array.isArray(input) && (isAudioColumn(name) || name === "terms" || !input.some(isRecord))) {
    return { label, values: Array.from(input), lines: [], pairing: "position" };
  }
  if (Array.isArray(input)) return columnOfTable(tableOfJson([{ value: input }], label), name, reading);
  if (isPlain(input)) {
    const rows = Object.entries(input).map((cells) => ({ cells }));
    return { ...columnOfTable({ file: label, rows }, name, reading), isObject: true };
  }
  throw new OptionError({
    problem: `cannot read ${name} from this value`,
    remedy: "Give a path, an array, or an object from id to value.",
  });
}

function cellsOfLines(path: string, text: string, name: ColumnName, { warnings }: Reading): Column {
  const label = labelOf(path);
  const lines = splitLines(text);
  if (isKaldiFile(path, lines, warnings)) return columnOfIdLines(label, lines);
  const mayHaveIds = isAudioColumn(name) ? namesClipAfterId(path, lines[0] ?? "") : name !== "id";
  if (!mayHaveIds || !beginWithIds(lines)) return { label, values: lines, pairing: "position" };
  const column = columnOfIdLines(label, lines);
  const message = `${label}: the first word of each line (${quoteSome(column.ids!, 2)}) was read as its id, not as text.`;
  if (!lines[0]!.includes("\t")) warnings.push({ code: "ids-in-lines", message });
  return column;
}

function isKaldiFile(path: string, lines: readonly string[], warnings: Warning[]): boolean {
  const name = plainFileName(path);
  if (name !== "text") return name.endsWith(".scp");
  const verdict = statOf(join(dirname(path), "wav.scp")) !== undefined || isKaldiText(lines);
  const message = `${path} is named like Kaldi's file, but its lines begin with plain words. Those count as text, unless they are another input's ids.`;
  if (verdict === undefined) warnings.push({ code: "ids-in-lines", message });
  return verdict === true;
}

/** A path with a space would pass for an id and a path, so only a tab or the file system can tell. */
function namesClipAfterId(list: string, line: string): boolean {
  const exists = (path: string) => basesOf(list).some((base) => statOf(resolve(base, path))?.isFile());
  return line.includes("\t") || (!exists(line) && exists(splitId(line)[1]));
}

/** Where a list's relative paths start. OpenSTBench 1.3.0 starts from the working folder, so that comes first. */
const basesOf = (list: string) => [".", dirname(list)];

function checkOneFileEach(folder: string, names: readonly string[]): void {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated === undefined) return;
  const remedy = "Keep one file per sample, or give a list of the files to use.";
  throw new InputError({ file: folder, problem: `two files have the name ${quote(repeated)}`, remedy });
}

function folderOf(label: string, paths: readonly string[], values: readonly unknown[]): Column {
  const ids = paths.map(stemOf);
  checkOneFileEach(label, ids);
  return { label, values, ids, lines: [], pairing: "folder" };
}

function folderOfClips(folder: string): Column {
  const paths = listFolder(folder);
  return folderOf(folder, paths, paths);
}

async function folderOfTexts(folder: string, reading: Reading): Promise<Column> {
  const all = listFolder(folder, [".txt", ".lab", ".srt", ".vtt"]);
  const paths = all.filter((path) => !/\.(srt|vtt)$/i.test(path));
  if (paths.length === 0) return folderOfSubtitles(folder, all, reading);
  const texts: string[] = [];
  const asOneLine = (text: string) => splitLines(text).join(" ").trim();
  for (const path of paths) texts.push(asOneLine(await readText(path, reading)));
  return folderOf(folder, paths, texts);
}

/** The cues of all recordings, one file after the other. */
async function folderOfSubtitles(label: string, paths: readonly string[], reading: Reading): Promise<Column> {
  const columns: Column[] = [];
  for (const path of paths) columns.push(await readFile(path, "hypothesis", reading));
  if (columns.every(({ values }) => values.length === 0)) throw noSamples(label);
  const recordings = columns.map(({ spans }, index) => spans?.[0]?.recording ?? stemOf(paths[index]!));
  checkOneFileEach(label, recordings);
  const spans = columns.flatMap((it, index) => it.spans ?? it.values.map(() => ({ recording: recordings[index]! })));
  const values = columns.flatMap((it) => it.values);
  const cues = columns.flatMap((it) => it.cues ?? []);
  return {
    label,
    values,
    spans,
    cues: cues.length === values.length ? cues : undefined,
    lines: [],
    pairing: "position",
  };
}

function clipOf(cell: unknown, place: Place, finder?: ClipFinder): AudioInput | MissingClip | undefined {
  if (isClipInMemory(cell) || cell instanceof MissingClip) return cell;
  // Hugging Face's Parquet files hold the clip itself, and a name that is no path.
  if (isRecord(cell) && cell.bytes instanceof Uint8Array) return cell.bytes;
  const path = pathOf(cell, place);
  return path === undefined ? undefined : finder?.find(path, place);
}

const CONVERTERS: { [Kind in FieldKind]?: (cell: unknown, place: Place, finder?: ClipFinder) => unknown } = {
  text: textOf,
  texts: textsOf,
  label: nameOf,
  labels: eventsOf,
  language: languageOf,
  terms: termsOf,
  clip: (cell, place, finder) => (cell instanceof PackedClip ? cell : clipOf(cell, place, finder)),
};

/** A cell as the value of a field, whether it came by manifest or by flag. Only clips need a `finder`. */
export const valueOfCell = (cell: unknown, kind: FieldKind, place: Place, finder?: ClipFinder): unknown =>
  CONVERTERS[kind]!(cell, place, finder);

export function converted<Value>(column: Column, convert: (cell: unknown, place: Place) => Value): Column<Value> {
  return { ...column, values: column.values.map((cell, index) => convert(cell, placeIn(column, index))) };
}

const isClipInMemory = (value: unknown): value is Exclude<AudioInput, string> =>
  value instanceof Uint8Array || (isRecord(value) && typeof value.samples === "object");

/** Reads a folder, a clip or a list of clips. Paths come out absolute. */
async function readClips(input: Input<unknown>, name: ColumnName, reading: Reading): Promise<Column> {
  const cells = await readCells(isClipInMemory(input) ? [input] : input, name, reading);
  if (cells.pairing === "folder") return withOwnKey(cells, name, cells.values);
  const isListFile = typeof input === "string" && !hasAudioExtension(input);
  const finder = new ClipFinder(isListFile ? basesOf(input) : ["."], reading);
  const clips = converted(cells, (cell, place) => clipOf(cell, place, finder));
  const column = withOwnKey(clips, name, cells.values);
  const listed = column.values.slice(0, column.values.findLastIndex((clip) => clip !== undefined) + 1);
  const stems = column.ids === undefined ? stemsOf(listed) : undefined;
  if (stems) return { ...column, ids: stems, pairing: isListFile ? "listed" : "position" };
  if (!isListFile) return column;
  // Names that are not the ids are a key all the same, even if some are lacking or they differ only in their folders.
  const { ownKey, ...others } = column;
  const clipKey = ownKey ?? (() => asOwnClips({ title: cells.title ?? name, names: cells.values.map(nameInCell) }));
  return { ...others, keys: once(() => [clipKey(), ...(column.keys?.() ?? [])]) };
}

/** A column such as `audio` names no source clips in a table whose speech was read from it. */
function withOwnClips(column: Column, title: string | undefined): Column {
  const { keys } = column;
  if (title === undefined || keys === undefined) return column;
  return { ...column, keys: once(() => keys().map((key) => (key.title === title ? asOwnClips(key) : key))) };
}

/** The test set's clips and texts are keys too: an output may name its source clip, or repeat its source. */
function withOwnKey(column: Column, name: ColumnName, cells = column.values): Column {
  const { owner, kind, isShared } = fieldOf(name)!;
  if (owner === "system") return { ...column, isOutput: true };
  if (isShared) return { ...column, isShared };
  const role = kind === "clip" ? "source-clip" : "text";
  return { ...column, ownKey: () => ({ title: name, role, names: cells.map(nameInCell) }) };
}

/** The clips' names, if every one has a name of its own. */
function stemsOf(clips: readonly unknown[]): string[] | undefined {
  const paths = clips.map((clip) => (clip instanceof MissingClip ? clip.path : clip));
  if (paths.length === 0 || !paths.every((path) => typeof path === "string")) return undefined;
  const stems = paths.map(stemOf);
  return new Set(stems).size === stems.length ? stems : undefined;
}

export async function readIds(input: Input<unknown>, reading: Reading): Promise<Column> {
  const column = await readCells(input, "id", reading);
  return withIds(column, column.values);
}

/** Reads each input as values of its field. `ids` are the samples' own, where they are known already. */
export async function readColumns(given: readonly GivenInput[], ids: readonly string[] | undefined, reading: Reading) {
  const columns: Column[] = [];
  for (const { input, field } of given) {
    columns.push(await (field.kind === "clip" ? readClips : readCells)(input, field.column, reading));
  }
  const known = ids ?? columns.find(({ pairing }) => pairing === "stated")?.ids;
  const knownIds = once(() => new Set(known));
  return columns.map((column, index) => {
    const { input, field } = given[index]!;
    const { kind, column: name } = field;
    if (kind === "clip") return column;
    const speech = columns[given.findIndex((it) => it.input === input && it.field.column === "target_audio")];
    const cells = withOwnClips(known ? withKnownIds(column, knownIds()) : column, speech?.title);
    return withOwnKey(
      converted(cells, (cell, place) => valueOfCell(cell, kind, place)),
      name,
    );
  });
}

/** Lines that nearly all begin with another input's ids are an id-and-text table, however word-like the ids. */
function withKnownIds(column: Column, known: ReadonlySet<string>): Column {
  if (column.lines !== undefined) return column;
  const lines = column.values as readonly string[];
  const filled = lines.filter((line) => line !== "").map(splitId);
  const found = new Set(filled.map(([id]) => id).filter((id) => known.has(id)));
  const isTable = found.size > 0.8 * filled.length && filled.some(([, text]) => text !== "");
  return isTable ? columnOfIdLines(column.label, lines) : column;
}
