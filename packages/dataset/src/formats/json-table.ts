import { InputError } from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import { columnNamed, fieldOf, isKnownName } from "../columns/names.ts";
import type { StatedColumns } from "../columns/stated.ts";
import { checkWidth, type Table } from "../table.ts";
import { quote, quoteSome } from "../wording.ts";
import type { JsonItem } from "./json-text.ts";

type JsonRecord = Readonly<Record<string, unknown>>;

type IsKnown = (key: string) => boolean;

const isRecordList = (value: unknown): value is JsonRecord[] => Array.isArray(value) && isRecord(value[0]);

/** `audios`, `labels` and OpenSTBench's `classs` name lists of what their singular names. */
const singular = (key: string) => (!isKnownName(key) && isKnownName(key.slice(0, -1)) ? key.slice(0, -1) : key);

const asItem = (value: unknown): JsonItem => ({ value });

/** Makes a table of a list of values or records, an object of lists, or an object from id to value or record. */
export function tableOfJson(items: readonly JsonItem[], file: string, columns?: StatedColumns): Table {
  const isKnown = (key: string) => isKnownName(key) || columns?.isTitle(key) === true;
  const only = items.length === 1 ? items[0]!.value : undefined;
  if (Array.isArray(only)) return tableOfItems(only.map(asItem), file);
  return isRecord(only) ? tableOfObject(only, file, isKnown, items[0]!.writtenKeys) : tableOfItems(items, file);
}

function tableOfItems(items: readonly JsonItem[], file: string): Table {
  if (!items.some(({ value }) => isRecord(value))) {
    return { file, rows: items.map(({ value, line }) => ({ line, cells: [value] })) };
  }
  const columns = new Map<string, number>();
  const rows = items.map(({ value, line }, index) => {
    if (!isRecord(value)) {
      const problem = `item ${index + 1} is not an object, as the others are`;
      throw new InputError({ file, line, problem, remedy: "Give every sample the same form." });
    }
    const cells: unknown[] = [];
    // A stored run keeps its other columns under `tags`.
    for (const [key, cell] of Object.entries(isRecord(value.tags) ? { ...value.tags, ...value } : value)) {
      if (!columns.has(key)) checkWidth(columns.set(key, columns.size).size, file, line);
      cells[columns.get(key)!] = cell;
    }
    return { line, cells };
  });
  return { file, header: [...columns.keys()], rows };
}

function tableOfObject(
  object: JsonRecord,
  file: string,
  isKnown: IsKnown,
  writtenKeys: JsonItem["writtenKeys"],
): Table {
  const entries = Object.entries(object);
  const isOwnTerms = (key: string) => kindOf(key) === "terms" && isOneSample(entries);
  const recordLists = entries.filter(([key, value]) => isRecordList(value) && !isOwnTerms(key));
  if (recordLists.length > 1) {
    const problem = `found several lists of records: ${quoteSome(recordLists.map(([key]) => key))}`;
    throw new InputError({ file, problem, remedy: "Keep one list, with a record per sample." });
  }
  const known = entries.filter(([key]) => isKnown(singular(key)));
  if (recordLists[0] === undefined && known.length === 0) {
    return tableById(writtenKeys?.(1).map((id) => [id, object[id]]) ?? entries, file);
  }
  if (isFrame(object)) return tableOfFrame(object, file, writtenKeys?.(2));

  const shared = Object.fromEntries(known.filter(([key]) => /^(system|language)$/.test(kindOf(key))));
  const records = (recordLists[0]?.[1] as unknown[] | undefined) ?? recordsOfLists(object, file, isKnown);
  const items = records.map((record) => asItem(isRecord(record) ? { ...shared, ...record } : record));
  return tableOfItems(items, file);
}

/** The kind of the field that a key names, or else `id` or `system`. */
const kindOf = (key: string): string => fieldOf(columnNamed(key))?.kind ?? columnNamed(key) ?? "";

const isOneSample = (entries: readonly (readonly [string, unknown])[]) =>
  entries.some(([key, value]) => !Array.isArray(value) && /^(id|text|clip)$/.test(kindOf(key)));

type Frame = Readonly<Record<string, JsonRecord>>;

/** pandas writes an object of columns, each an object from row number to cell. */
const isFrame = (object: JsonRecord): object is Frame =>
  Object.values(object).every((column) => isRecord(column) && Object.keys(column).every((row) => /^\d+$/.test(row)));

function tableOfFrame(frame: Frame, file: string, writtenLabels?: readonly string[]): Table {
  const columns = Object.values(frame);
  checkWidth(columns.length, file);
  const labels = new Set(writtenLabels ?? columns.flatMap((column) => Object.keys(column)));
  const rows = [...labels].map((label) => ({ cells: columns.map((column) => column[label]) }));
  return { file, header: Object.keys(frame), rows };
}

function tableById(entries: readonly [string, unknown][], file: string): Table {
  if (!entries.some(([, value]) => isRecord(value))) return { file, rows: entries.map((cells) => ({ cells })) };
  const items = entries.map(([id, value]) => asItem(isRecord(value) ? { id, ...value } : value));
  return tableOfItems(items, file);
}

/** Turns `{ source: […], reference: […] }` into records. An object whose texts are not lists is one record. */
function recordsOfLists(object: JsonRecord, file: string, isKnown: IsKnown): JsonRecord[] {
  const entries = Object.entries(object).map(([key, value]) => [singular(key), value] as const);
  const lists = entries.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const known = lists.filter(([key]) => isKnown(key));
  if (known[0] === undefined || isOneSample(entries)) return [object];
  const [firstKey, { length }] = known[0];
  const uneven = known.find(([, list]) => list.length !== length);
  if (uneven !== undefined) {
    const problem = `${quote(firstKey)} has ${length} items and ${quote(uneven[0])} has ${uneven[1].length}`;
    throw new InputError({ file, problem, remedy: "Give every list one item per sample." });
  }
  const columns = lists.filter(([, list]) => list.length === length);
  return Array.from({ length }, (_, index) => Object.fromEntries(columns.map(([key, list]) => [key, list[index]])));
}
