import { InputError } from "@openstbench/core";
import { ALL_FIELDS, optionWord } from "@openstbench/core/internal";
import { dialectOf, isNemo } from "../formats/dialects.ts";
import type { Reading } from "../inputs.ts";
import { isBlank, type Table } from "../table.ts";
import { quote, quotedEntry, quoteSome } from "../wording.ts";
import { misspeltColumns, unreadColumns } from "./doubtful-tags.ts";
import { type Heading, isLacking, tagsOf } from "./heading.ts";
import { dropMisfits, type Misfit, reportMisfits } from "./misfits.ts";
import {
  AMBIGUOUS_NAMES,
  COLUMN_NAMES,
  type ColumnName,
  columnNamed,
  fieldOf,
  indexOfName,
  plainName,
  withoutRemark,
} from "./names.ts";
import type { StatedColumns } from "./stated.ts";

const OUTPUT_COLUMNS = ALL_FIELDS.flatMap(({ owner, input, column }) => (owner === "system" && input ? column : []));
const OUTPUT_PREFIX = [...OUTPUT_COLUMNS, "hyp", "mt", "tgt_audio"].join("|").replaceAll("_", "[ _-]?");

/** A column per system, as in `hypothesis_baseline`, `hyp (new)` and `hyp2`. */
const PER_SYSTEM = new RegExp(String.raw`^(${OUTPUT_PREFIX})(?:[ _:.(-]+|(?<!mt)(?=\d))([^()]+)\)?$`, "i");

/** What follows `hyp_` in a column that describes an output, and is none. */
const PROPERTY = /^(id|lang|language|model|engine|system|name|version|type|file|path|notes?|comments?)$/i;

/** Enough rows to show what a column holds. */
const ROWS_LOOKED_AT = 20;

/** `supplied` are the fields that other inputs give. */
export function readHeadings(table: Table, supplied: readonly ColumnName[], reading: Reading): Heading[] {
  const { file, header = [], rows } = table;
  const { warnings, columns } = reading;
  const headings: Heading[] = header.map((title, index) => ({
    title: title.trim().normalize("NFC"),
    name: columnNamed(title),
    examples: rows.slice(0, ROWS_LOOKED_AT).flatMap(({ cells }) => (isBlank(cells[index]) ? [] : [cells[index]])),
  }));
  const isGuessed = (name: ColumnName | undefined) => name !== undefined && !columns?.has(name);
  const misfits: Misfit[] = [];
  // What a loose name suggests must be what the column holds. That is checked first, so that a rival can take its place.
  const checkContents = () => misfits.push(...dropMisfits(table, headings));

  if (columns) applyStated(table, headings, columns);
  checkContents();
  keepOneOfEach(headings, file);
  applyDialect(header, headings);
  findSystems(headings, isGuessed);
  settleRemarks(headings, isGuessed);
  checkContents();
  const guesses = settleAmbiguous(headings, ambiguousNames(header, supplied), isGuessed, file);
  checkContents();
  warnings.push(...guesses.flatMap(({ heading, warning }) => (heading.name ? warning : [])));
  warnings.push(...reportMisfits(misfits, headings, supplied, file));
  warnings.push(...misspeltColumns(headings, file), ...unreadColumns(headings, file));
  return headings;
}

type IsGuessed = (name: ColumnName | undefined) => boolean;

/** Gives the named columns their fields. Other columns that have a name for such a field become tags. */
function applyStated({ file, header = [] }: Table, headings: readonly Heading[], columns: StatedColumns): void {
  const stated = [...columns.findIn(header)];
  for (const [name, indices] of stated) {
    for (const heading of headings.filter((it) => it.name === name)) {
      if (indices.length > 0 || plainName(heading.title) !== name) heading.name = undefined;
    }
  }
  const named = new Set<Heading>();
  for (const [name, indices] of stated) {
    const isOutput = fieldOf(name)?.owner === "system";
    const own = indices
      .slice(0, isOutput || fieldOf(name)?.kind === "texts" ? undefined : 1)
      .map((at) => headings[at]!);
    for (const heading of own) {
      // An id may be a field as well.
      if (name === "id") continue;
      if (named.has(heading)) {
        const problem = `the column ${quote(heading.title)} is named for both ${heading.name} and ${name}`;
        throw new InputError({ file, problem, remedy: "Give each field a column of its own." });
      }
      named.add(Object.assign(heading, { name, isSettled: true }));
      if (isOutput && own.length > 1)
        heading.system = PER_SYSTEM.exec(heading.title.slice(0, 200))?.[2] ?? heading.title;
    }
  }
}

function applyDialect(header: readonly string[], headings: readonly Heading[]): void {
  for (const [title, name] of Object.entries(dialectOf(header)?.meanings ?? {})) {
    const heading = tagsOf(headings).find((it) => plainName(it.title) === title);
    if (heading && isLacking(name, headings)) Object.assign(heading, { name, isSettled: true });
  }
}

/** NeMo scores against `text`, though for translation that is often what was said. */
function ambiguousNames(header: readonly string[], supplied: readonly ColumnName[]): typeof AMBIGUOUS_NAMES {
  if (!isNemo(header) || indexOfName(header, ["answer"]) !== -1 || supplied.includes("reference"))
    return AMBIGUOUS_NAMES;
  return [...AMBIGUOUS_NAMES, [["text"], ["reference", "source"]]];
}

const holdsNumbers = ({ examples }: Heading) =>
  examples.length > 0 &&
  examples.every((cell) => /^[-+]?[\d.,]+(e-?\d+)?%?$/.test(typeof cell === "object" ? "" : String(cell)));

function findSystems(headings: readonly Heading[], isGuessed: IsGuessed): void {
  const taken = new Set(headings.map(({ name }) => name));
  if (taken.has("system")) return;
  for (const heading of tagsOf(headings)) {
    const [, kind = "", system = ""] = PER_SYSTEM.exec(heading.title.slice(0, 200)) ?? [];
    const name = columnNamed(kind);
    if (isGuessed(name) && !taken.has(name) && !PROPERTY.test(system) && !holdsNumbers(heading)) {
      Object.assign(heading, { name, system });
    }
  }
}

/** `Reference (DE)` is the reference, unless another column could be. */
function settleRemarks(headings: readonly Heading[], isGuessed: IsGuessed): void {
  const meaningOf = (heading: Heading) =>
    heading.name ??
    (holdsNumbers(heading) || heading.isSettled ? undefined : columnNamed(withoutRemark(heading.title)));
  const meanings = headings.map(meaningOf);
  for (const [index, name] of meanings.entries()) {
    if (isGuessed(name) && meanings.indexOf(name) === meanings.lastIndexOf(name)) headings[index]!.name = name;
  }
}

/** Of two names for one column, its own wins and the other is a tag. */
function keepOneOfEach(headings: readonly Heading[], file: string): void {
  for (const [name, spellings] of COLUMN_NAMES) {
    const rivals = headings.filter((heading) => heading.name === name);
    if (fieldOf(name)?.kind === "texts" || rivals.length < 2 || rivals[0]!.isSettled) continue;
    const titles = rivals.map(({ title }) => title);
    const winner = indexOfName(titles, name === "id" ? spellings : [name]);
    if (winner === -1 || new Set(titles.map(plainName)).size < titles.length) {
      const remedy =
        name === "hypothesis"
          ? `Give each system's column its name, as in hypothesis_baseline, or choose with ${optionWord("columns", ["hypothesis", "NAME"])}.`
          : `Choose one with ${optionWord("columns", [name, "NAME"])}.`;
      throw new InputError({ file, problem: `the columns ${quoteSome(titles)} all mean ${quote(name)}`, remedy });
    }
    for (const [index, rival] of rivals.entries()) if (index !== winner) rival.name = undefined;
  }
}

/** Gives the doubtful guesses, each with its warning. */
function settleAmbiguous(
  headings: readonly Heading[],
  names: typeof AMBIGUOUS_NAMES,
  isGuessed: IsGuessed,
  file: string,
) {
  return names.flatMap(([titles, meanings]) => {
    const tags = tagsOf(headings);
    const heading =
      tags[
        indexOfName(
          tags.map(({ title }) => title),
          titles,
        )
      ];
    const [name, other] = meanings.filter((meaning) => isGuessed(meaning) && isLacking(meaning, headings));
    if (heading === undefined || name === undefined) return [];
    heading.name = name;
    if (other === undefined) return [];
    const message = `${file}: read the column ${quote(heading.title)} as ${name}. If it is the ${other}, pass ${quotedEntry("columns", other, heading.title)}.`;
    return [{ heading, warning: { code: "ambiguous-column", message } }];
  });
}
