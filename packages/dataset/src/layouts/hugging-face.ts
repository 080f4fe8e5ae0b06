// What Hugging Face's two layouts share. Their columns are anyone's, so they are read as a manifest's are.
import { optionWord } from "@openstbench/core/internal";
import { columnNamed } from "../columns/names.ts";
import { stemOf } from "../folder.ts";
import { nameInCell } from "../pairing/keys.ts";
import { hasRepeats } from "../pairing/match-ids.ts";
import type { Table } from "../table.ts";
import { quotedEntry, quoteSome } from "../wording.ts";
import type { Request } from "./download.ts";

type Titled = Table & { readonly header: readonly string[] };

function withColumn(table: Titled, title: string, values: readonly unknown[]): Titled {
  const rows = table.rows.map(({ line, cells }, row) => ({ line, cells: [values[row], ...cells] }));
  return { ...table, header: [title, ...table.header], rows };
}

/** The clips' names where those tell all rows apart, with their folders if need be, and else the rows' places. */
function idsOfClips(paths: readonly (string | undefined)[], places: readonly string[]): string[] {
  const spellings = [stemOf, (path: string) => path.replace(/\.\w+$/, "").replace(/[/\\]/g, "_")];
  const candidates = paths.includes(undefined) ? [] : spellings.map((spell) => paths.map((path) => spell(path!)));
  return candidates.find((ids) => !hasRepeats(ids)) ?? paths.map((_, row) => places[row] ?? `row_${row}`);
}

/** Makes `audio` the source clip, and adds the ids and the `speaker` tag, unless other columns are those. */
export function withConventions(
  table: Titled,
  audioColumns: readonly number[],
  { reading }: Request,
  places: readonly string[] = [],
): Table {
  const { columns, warnings } = reading;
  const stated = columns?.findIn(table.header) ?? new Map<string, number[]>();
  const fieldAt = (column: number) =>
    [...stated].find(([name, at]) => name !== "id" && at.includes(column))?.[0] ?? columnNamed(table.header[column]!);
  const columnOf = (field: string) => table.header.findIndex((_, column) => fieldAt(column) === field);

  const unread = audioColumns.filter((column) => fieldAt(column) === undefined);
  const plain = unread.find((column) => table.header[column] === "audio");
  const source = columnOf("source_audio") === -1 ? plain : columnOf("source_audio");
  const others = unread.filter((column) => column !== source).map((column) => table.header[column]!);
  if (others.length > 0) {
    const example = quotedEntry("columns", source === undefined ? "source_audio" : "speaker_audio", others[0]!);
    const message = `${table.file}: the audio under ${quoteSome(others)} is not read. Say what it is with ${optionWord("columns")}, as in ${example}.`;
    warnings.push({ code: "unread-column", message });
  }
  // A title that the user named has to stay, to be found. An unread `audio` must not pass for a system's speech.
  const titleOf = (title: string, column: number) => {
    if (column !== plain || columns?.isTitle(title)) return title;
    return column === source ? "source_audio" : "";
  };
  let completed: Titled = { ...table, header: table.header.map(titleOf) };

  const cellsAt = (column: number) => table.rows.map(({ cells }) => cells[column]);
  if (table.header.includes("speaker_id") && !table.header.includes("speaker")) {
    completed = withColumn(completed, "speaker", cellsAt(table.header.indexOf("speaker_id")));
  }
  if (stated.get("id")?.length || columnOf("id") !== -1 || columnOf("system") !== -1) return completed;
  return withColumn(completed, "id", idsOfClips(cellsAt(source ?? -1).map(nameInCell), places));
}
