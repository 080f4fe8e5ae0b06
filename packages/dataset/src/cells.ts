import { InputError } from "@openstbench/core";
import { type Field, isRecord, tryJson } from "@openstbench/core/internal";

import { INPUT_LIMITS } from "./limits.ts";
import { isBlank } from "./table.ts";
import { quote } from "./wording.ts";

/** Where a cell stands. `index` counts samples from 0, for the formats that have no lines. */
export type Place = { readonly file: string; readonly line?: number | undefined; readonly index: number };

export function faultAt({ file, line, index }: Place, problem: string, remedy: string): InputError {
  const item = line === undefined ? `item ${index + 1}: ` : "";
  return new InputError({ file, line, problem: item + problem, remedy });
}

export function textOf(cell: unknown, place: Place): string | undefined {
  if (cell === undefined || cell === null) return undefined;
  if (typeof cell === "number" || typeof cell === "boolean") return String(cell);
  if (Array.isArray(cell) && cell.length === 1 && typeof cell[0] === "string") return textOf(cell[0], place);
  if (typeof cell !== "string") {
    const found = Array.isArray(cell) ? "a list" : "an object";
    throw faultAt(place, `found ${found} in place of a text`, "Give one string per sample.");
  }
  if (cell.length <= INPUT_LIMITS.textCharacters) return cell;
  const problem = `a text of ${cell.length} characters is over the limit of ${INPUT_LIMITS.textCharacters}`;
  throw faultAt(place, problem, "Check the file's line ends, or split the text into samples.");
}

/** A name, such as an id or a label. Unlike a text, it is the same however its accents are stored. */
export function nameOf(cell: unknown, place: Place): string | undefined {
  return textOf(cell, place)?.trim().normalize("NFC") || undefined;
}

/** A Hugging Face export holds a clip as `{ path }`. */
export const pathOf = (cell: unknown, place: Place): string | undefined =>
  textOf(isRecord(cell) && "path" in cell ? cell.path : cell, place)?.trim() || undefined;

export function textsOf(cell: unknown, place: Place): string[] | undefined {
  if (cell === undefined || cell === null) return undefined;
  return Array.isArray(cell) ? cell.flatMap((item) => textOf(item, place) ?? []) : [textOf(cell, place)!];
}

export const PYTHON_STRING = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;

export const unescapePython = (content: string): string => content.replace(/\\(['"\\])/g, "$1");

/** The list in a table's cell, where JSON or Python wrote one. */
export function listIn(cell: unknown): unknown {
  if (typeof cell !== "string" || cell.length > 20_000 || !/^\[(["'].*["'])?\]$/s.test(cell)) return cell;
  if (!/^\[[\s,]*\]$/.test(cell.replace(PYTHON_STRING, ""))) return cell;
  const items = [...cell.matchAll(PYTHON_STRING)];
  return tryJson(cell) ?? items.map(([, single, double]) => unescapePython(single ?? double!));
}

/** A cell under a header, by flag or in a manifest: an empty one may be no value, and references may be a printed list. */
export function tableCell(cell: unknown, { kind, keepsEmpty }: Field): unknown {
  if (!keepsEmpty && isBlank(cell)) return undefined;
  const list = kind === "texts" ? listIn(cell) : cell;
  return !keepsEmpty && Array.isArray(list) && list.length === 0 ? undefined : list;
}

/** AudioSet names hold commas ("Baby cry, infant cry"), but never before a capital or without a space. */
const EVENT_SEPARATOR = /[;|\t]|,(?! \p{Ll})/u;

export function eventsOf(cell: unknown, place: Place): string[] | undefined {
  const list = listIn(cell);
  const tags = Array.isArray(list) ? textsOf(list, place) : textOf(list, place)?.split(EVENT_SEPARATOR);
  return tags?.flatMap((tag) => nameOf(tag, place) ?? []);
}

export function languageOf(cell: unknown, place: Place): string | undefined {
  return nameOf(cell, place)?.normalize("NFKC").replace(/\.$/, "");
}

/** Every row's id. A data frame with a gap writes 7 as `7.0`. */
export function idsOf(cells: readonly unknown[], placeOf: (index: number) => Place): string[] {
  const ids = cells.map((cell, index) => {
    const id = nameOf(cell, placeOf(index));
    if (id === undefined) throw faultAt(placeOf(index), "this sample has no id", "Give every sample an id, or none.");
    return id;
  });
  // pandas and a spreadsheet's number formats dress whole numbers up: 1660.0, 1,660.
  const areWhole = ids.every((id) => /^(\d+|\d{1,3}(,\d{3})+)(\.00?)?$/.test(id));
  return areWhole ? ids.map((id) => id.replace(/,|\.0+/g, "")) : ids;
}

export function checkUnique(ids: readonly string[], placeOf: (index: number) => Place): void {
  const seen = new Set<string>();
  for (const [index, id] of ids.entries()) {
    if (seen.size < seen.add(id).size) continue;
    const remedy = 'Give each sample its own id. Several systems can share a manifest that has a "system" column.';
    throw faultAt(placeOf(index), `the id ${quote(id)} is used twice`, remedy);
  }
}
