import { InputError, type Warning } from "@openstbench/core";
import { ALL_FIELDS } from "@openstbench/core/internal";
import { distance } from "fastest-levenshtein";
import { indexOfName } from "../column.ts";
import { isBlank, type Table } from "../table.ts";
import { quote, quoteSome } from "../wording.ts";
import {
  AMBIGUOUS_NAMES,
  COLUMN_NAMES,
  type ColumnName,
  columnNamed,
  fieldOf,
  plainName,
  withoutRemark,
} from "./names.ts";

/** What a manifest's column holds. Without a `name` it is a tag; with a `system` it is that system's alone. */
export type Heading = {
  readonly title: string;
  /** Its first filled cells. */
  readonly examples: readonly unknown[];
  name?: ColumnName | undefined;
  system?: string;
};

const OUTPUT_COLUMNS = ALL_FIELDS.flatMap(({ owner, input, column }) => (owner === "system" && input ? column : []));
const OUTPUT_PREFIX = [...OUTPUT_COLUMNS, "hyp", "mt", "tgt_audio"].join("|").replaceAll("_", "[ _-]?");

/** A column per system, as in `hypothesis_baseline`, `hyp (new)` and `hyp2`. */
const PER_SYSTEM = new RegExp(String.raw`^(${OUTPUT_PREFIX})(?:[ _:.(-]+|(?<!mt)(?=\d))([^()]+)\)?$`, "i");

/** What follows `hyp_` in a column that describes an output, and is none. */
const PROPERTY = /^(id|lang|language|model|engine|system|name|version|type|file|path|notes?|comments?)$/i;

/** Enough rows to show what a column holds. */
const ROWS_LOOKED_AT = 20;

export function readHeadings({ file, header = [], rows }: Table, warnings: Warning[]): Heading[] {
  const headings: Heading[] = header.map((title, index) => ({
    title: title.trim().normalize("NFC"),
    name: columnNamed(title),
    examples: rows.slice(0, ROWS_LOOKED_AT).flatMap(({ cells }) => (isBlank(cells[index]) ? [] : [cells[index]])),
  }));
  keepOneOfEach(headings, file);
  findSystems(headings);
  settleRemarks(headings);
  settleAmbiguous(headings, file, warnings);
  warnings.push(...misspeltColumns(headings, file), ...unreadColumns(headings, file));
  return headings;
}

const tagsOf = (headings: readonly Heading[]) => headings.filter(({ name }) => name === undefined);

const isLacking = (column: ColumnName, headings: readonly Heading[]) => !headings.some(({ name }) => name === column);

const holdsNumbers = ({ examples }: Heading) =>
  examples.length > 0 &&
  examples.every((cell) => /^[-+]?[\d.,]+(e-?\d+)?%?$/.test(typeof cell === "object" ? "" : String(cell)));

function findSystems(headings: readonly Heading[]): void {
  const taken = new Set(headings.map(({ name }) => name));
  if (taken.has("system")) return;
  for (const heading of tagsOf(headings)) {
    const [, kind = "", system = ""] = PER_SYSTEM.exec(heading.title.slice(0, 200)) ?? [];
    const name = columnNamed(kind);
    if (name && !taken.has(name) && !PROPERTY.test(system) && !holdsNumbers(heading)) {
      Object.assign(heading, { name, system });
    }
  }
}

/** `Reference (DE)` is the reference, unless another column could be. */
function settleRemarks(headings: readonly Heading[]): void {
  const meaningOf = (heading: Heading) =>
    heading.name ?? (holdsNumbers(heading) ? undefined : columnNamed(withoutRemark(heading.title)));
  const meanings = headings.map(meaningOf);
  for (const [index, name] of meanings.entries()) {
    if (meanings.indexOf(name) === meanings.lastIndexOf(name)) headings[index]!.name = name;
  }
}

/** Of two names for one column, its own wins and the other is a tag. */
function keepOneOfEach(headings: readonly Heading[], file: string): void {
  for (const [name, spellings] of COLUMN_NAMES) {
    const rivals = headings.filter((heading) => heading.name === name);
    if (fieldOf(name)?.kind === "texts" || rivals.length < 2) continue;
    const titles = rivals.map(({ title }) => title);
    const winner = indexOfName(titles, name === "id" ? spellings : [name]);
    if (winner === -1 || new Set(titles.map(plainName)).size < titles.length) {
      const remedy =
        name === "hypothesis"
          ? "Give each system's column its name, as in hypothesis_baseline."
          : "Rename all but one.";
      throw new InputError({ file, problem: `the columns ${quoteSome(titles)} all mean ${quote(name)}`, remedy });
    }
    for (const [index, rival] of rivals.entries()) if (index !== winner) rival.name = undefined;
  }
}

function settleAmbiguous(headings: readonly Heading[], file: string, warnings: Warning[]): void {
  const titles = headings.map(({ title }) => title);
  for (const [names, meanings] of AMBIGUOUS_NAMES) {
    const heading = headings[indexOfName(titles, names)];
    const open = meanings.filter((meaning) => isLacking(meaning, headings));
    if (heading === undefined || open[0] === undefined) continue;
    heading.name = open[0];
    if (open[1] === undefined) continue;
    const message = `${file}: read the column ${quote(heading.title)} as ${open[0]}. Rename it if it is the ${open[1]}.`;
    warnings.push({ code: "ambiguous-column", message });
  }
}

function misspeltColumns(headings: readonly Heading[], file: string): Warning[] {
  const lacking = [...COLUMN_NAMES.keys()].filter((column) => column !== "id" && isLacking(column, headings));
  return tagsOf(headings).flatMap(({ title, examples }) => {
    const name = plainName(title);
    const namesSystems = /^(model|engine)(_name)?$/.test(name) && new Set(examples).size > 1;
    const isMeant = (column: string) =>
      (column === "system" && namesSystems) || distance(column, name) <= (column.length > 8 ? 2 : 1);
    const meant = lacking.find(isMeant);
    const message = `${file}: the column ${quote(title)} is only a tag. Did you mean "${meant}"?`;
    return meant === undefined ? [] : [{ code: "unknown-column", message }];
  });
}

const isSentence = (cell: unknown) =>
  typeof cell === "string" && (cell.split(" ", 3).length > 2 || /[\u0e00-\u0eff\u3040-\u9fff]{6}/.test(cell));

const NOT_FOR_SCORING =
  /note|comment|remark|description|prompt|context|transcript|title|name|speaker|licen[cs]e|credit/i;

/** A tag that holds sentences is probably a system's output or a reference, under a name that is not recognised. */
function unreadColumns(headings: readonly Heading[], file: string): Warning[] {
  const titles = tagsOf(headings)
    .filter(({ examples }) => new Set(examples).size > examples.length / 3)
    .filter(({ examples }) => examples.filter(isSentence).length > examples.length / 2)
    .map(({ title }) => title)
    .filter((title) => !NOT_FOR_SCORING.test(title));
  if (titles.length === 0) return [];
  const message = `${file}: the sentences under ${quoteSome(titles)} are not scored. To score them, name each system's column as in hypothesis_NAME, and a reference's as in reference_2.`;
  return [{ code: "unread-column", message }];
}
