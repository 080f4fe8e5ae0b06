import { InputError, type Warning } from "@openstbench/core";
import { ALL_FIELDS } from "@openstbench/core/internal";
import { distance } from "fastest-levenshtein";
import { dialectOf, isNemo } from "../formats/dialects.ts";
import type { Reading } from "../inputs.ts";
import { isBlank, type Table } from "../table.ts";
import { quote, quoteSome } from "../wording.ts";
import { misfitOf } from "./contents.ts";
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

/** What a manifest's column holds. Without a `name` it is a tag; with a `system` it is that system's alone. */
export type Heading = {
  readonly title: string;
  /** Its first filled cells. */
  readonly examples: readonly unknown[];
  name?: ColumnName | undefined;
  system?: string;
  /** Nothing more is to be guessed of it: the user named it, or it does not hold what its name suggests. */
  isSettled?: true;
};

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

const tagsOf = (headings: readonly Heading[]) => headings.filter(({ name, isSettled }) => !name && !isSettled);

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

type Misfit = { readonly name: ColumnName; readonly title: string; readonly problem: string };

function dropMisfits(table: Table, headings: readonly Heading[]): Misfit[] {
  const misfits = headings.flatMap(({ name, title, isSettled }, index) => {
    const rivals = [...headings.keys()].filter((at) => headings[at]!.name === name);
    const problem = name && !isSettled ? misfitOf(table, index, name, rivals) : undefined;
    return problem ? [{ name: name!, title, problem, index }] : [];
  });
  for (const { index } of misfits) Object.assign(headings[index]!, { name: undefined, isSettled: true });
  return misfits;
}

/** A column that was passed over draws a warning, or a refusal if without it there is nothing to score. */
function reportMisfits(
  misfits: readonly Misfit[],
  headings: readonly Heading[],
  supplied: readonly ColumnName[],
  file: string,
) {
  const present = [...headings.map(({ name }) => name), ...supplied];
  const hasSpeech = present.includes("target_audio") || present.includes("trace");
  const hasOutput = hasSpeech || present.some((name) => fieldOf(name)?.owner === "system");
  return misfits.map(({ name, title, problem }): Warning => {
    const remedy = `Say what it is with --column FIELD=NAME: ${quote(`--column ${name}=${title}`, 200)} reads it all the same.`;
    const isNeeded = name === "reference" ? !hasSpeech && !present.includes(name) : name !== "source" && !hasOutput;
    if (isNeeded) throw new InputError({ file, problem, remedy });
    return { code: "not-sentences", message: `${file}: ${problem}, so it is only a tag. ${remedy}` };
  });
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

const isLacking = (column: ColumnName, headings: readonly Heading[]) => !headings.some(({ name }) => name === column);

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
          ? "Give each system's column its name, as in hypothesis_baseline, or choose with --column hypothesis=NAME."
          : `Choose one with --column ${name}=NAME.`;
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
    const message = `${file}: read the column ${quote(heading.title)} as ${name}. If it is the ${other}, pass ${quote(`--column ${other}=${heading.title}`)}.`;
    return other === undefined ? [] : [{ heading, warning: { code: "ambiguous-column", message } }];
  });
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
  const message = `${file}: the sentences under ${quoteSome(titles)} are not scored. To score them, pass --column hypothesis=NAME for each system's, or --column reference=NAME for each reference's.`;
  return [{ code: "unread-column", message }];
}
