// A glossary file: a table of terms and their translations, or a JSON object from each term to its translations.
import { InputError, type Term } from "@openstbench/core";
import { counted, foldedTerm, groupedBy, isRecord, optionWord, trimWhitespace } from "@openstbench/core/internal";
import { expectedScripts } from "@openstbench/language-policy";
import { plainName, withoutRemark } from "../columns/names.ts";
import { decodeText } from "../encoding.ts";
import { parseQuoted } from "../formats/delimited.ts";
import { parseJsonText } from "../formats/json-text.ts";
import { splitLines } from "../formats/lines.ts";
import type { Reading } from "../inputs.ts";
import { languageKey } from "../languages.ts";
import { isSpreadsheet, loadSpreadsheets, withoutCodeFence } from "../read-table.ts";
import { checkRowCount, type TextRow } from "../table.ts";
import { labelOf, readBytes, withPlainLineEnds } from "../text-file.ts";
import { quote, quoteSome } from "../wording.ts";
import { ARROW, entriesIn, termOf, translationsIn } from "./cell.ts";

export type Direction = { readonly sourceLang?: string | undefined; readonly targetLang?: string | undefined };

/** `termsFor` gives each term once, with all its translations. */
export type Glossary = { readonly hasLanguages: boolean; termsFor(direction: Direction): Term[] };

const FORM =
  'Give each term a row with its translation, under the headings "source" and "target" or the codes of their languages.';

const EXCEL_HINT = /^sep=.(?=\n)/;

const SOURCE_HEADING = /^((source|src)(_term|_text)?|term)$/;
const TARGET_HEADING = /^((target|tgt)(_term|_text)?|targets|translations?)$/;

const namesLanguage = (heading: string) => expectedScripts(heading).length > 0;

const filledIn = ({ cells }: TextRow) => cells.filter((cell) => cell !== "");

/** Rows of one term list its accepted translations. */
function merged(terms: readonly Term[]): Term[] {
  const bySource = groupedBy(terms, ({ source }) => foldedTerm(source!));
  return [...bySource.values()].map((same) => ({
    ...same[0],
    targets: [...new Set(same.flatMap((it) => it.targets))],
  }));
}

/** In a table of several languages a term may lack a translation. In one of two, that is a damaged row. */
function termsInColumns(rows: readonly TextRow[], from: number, to: number, file: string, mayLack: boolean): Term[] {
  const terms = rows.flatMap((row) => {
    const term = row.cells[from] ? termOf(row.cells[from], translationsIn(row.cells[to] ?? "")) : undefined;
    if (term || mayLack) return term ?? [];
    const problem = `found ${quoteSome(filledIn(row))}, which is not a term and its translation`;
    throw new InputError({ file, line: row.line, problem, remedy: `${FORM} Write twice a term that stays as it is.` });
  });
  return merged(terms);
}

function byLanguages({ cells: header, line }: TextRow, rows: readonly TextRow[], file: string): Glossary {
  const columns = [...header.keys()].filter((at) => namesLanguage(header[at]!));
  function columnOf(language: string | undefined, among: readonly number[], option: keyof Direction): number {
    const alike = language ? among.filter((at) => languageKey(header[at]!) === languageKey(language)) : among;
    const same = alike.length > 1 ? alike.filter((at) => plainName(header[at]!) === plainName(language ?? "")) : alike;
    if (same.length === 1) return same[0]!;
    const languages = quoteSome(
      among.map((at) => header[at]!),
      8,
    );
    const problem = `cannot tell which of ${languages} is the ${language ? `column of ${quote(language)}` : "one to read"}`;
    throw new InputError({ file, line, problem, remedy: `Give ${optionWord(option)} as a heading spells it.` });
  }
  return {
    hasLanguages: true,
    termsFor({ sourceLang, targetLang }) {
      const isPlainPair = columns.length === 2 && !sourceLang && !targetLang;
      const others = (taken: number) => columns.filter((at) => at !== taken);
      const stated = sourceLang ? columnOf(sourceLang, columns, "sourceLang") : -1;
      const to = isPlainPair ? columns[1]! : columnOf(targetLang, others(stated), "targetLang");
      return termsInColumns(rows, columnOf(sourceLang, others(to), "sourceLang"), to, file, columns.length > 2);
    },
  };
}

const ofOneDirection = (terms: Term[]): Glossary => ({ hasLanguages: false, termsFor: () => terms });

/** Without the rows and the columns that hold nothing. */
function withoutBlanks(all: readonly TextRow[]): TextRow[] {
  const used = new Set(all.flatMap(({ cells }) => [...cells.keys()].filter((at) => cells[at] !== "")));
  const rows = all.map(({ line, cells }) => ({ line, cells: cells.filter((_, at) => used.has(at)) }));
  return rows.filter((row) => filledIn(row).length > 0);
}

function glossaryOfRows(all: readonly TextRow[], file: string): Glossary {
  const rows = withoutBlanks(all);
  // A title above the header has one cell.
  const start = Math.max(
    0,
    rows.findIndex((row) => filledIn(row).length > 1),
  );
  const [header, below] = [rows[start]?.cells ?? [], rows.slice(start + 1)];
  const [from, to] = [SOURCE_HEADING, TARGET_HEADING].map((heading) =>
    header.findIndex((cell) => heading.test(plainName(withoutRemark(cell)))),
  );
  if (from !== -1 && to !== -1)
    return ofOneDirection(termsInColumns(checkWidths(below, header.length, file), from!, to!, file, false));
  if (new Set(header.filter(namesLanguage).map(plainName)).size > 1)
    return byLanguages(rows[start]!, checkWidths(below, header.length, file), file);
  return ofOneDirection(termsInColumns(checkWidths(rows, 2, file), 0, 1, file, false));
}

function checkWidths(rows: readonly TextRow[], width: number, file: string): readonly TextRow[] {
  const wide = rows.find(({ cells }) => cells.slice(width).some((cell) => cell !== ""));
  if (wide === undefined) return rows;
  const problem = `found ${counted(filledIn(wide).length, "cell")} where ${width} were expected`;
  throw new InputError({ file, line: wide.line, problem, remedy: `${FORM} Divide its translations by |.` });
}

/** The delimiter is the one that most lines have. A typed list has an arrow or an equals sign in its place. */
async function rowsOfText(text: string, file: string): Promise<TextRow[]> {
  const lines = splitLines(text);
  checkRowCount(lines.length, file);
  const signs = ["\t", ARROW, ";", ","];
  const counts = signs.map((sign) => lines.filter((line) => line.split(sign).length > 1).length);
  const sign = signs[counts.indexOf(Math.max(...counts))];
  const rows =
    typeof sign === "string"
      ? await parseQuoted({ file, firstLine: 1, text }, sign, true)
      : lines.map((line, index) => ({ line: index + 1, cells: line.split(ARROW) }));
  return rows.map(({ line, cells }) => ({ line, cells: cells.map(trimWhitespace) }));
}

function glossaryOfJson(value: unknown, file: string): Glossary {
  const terms = entriesIn(value);
  const bad = terms.findIndex((term) => !term?.source);
  if (bad === -1) return ofOneDirection(merged(terms as Term[]));
  const remedy =
    'Write it as { "bank": "Bank", "rate": ["Zins", "Zinssatz"] }, or as a list of { "source", "target" }.';
  throw new InputError({ file, problem: `entry ${bad + 1} is not a term and its translation`, remedy });
}

export async function readGlossary(path: string, reading: Reading): Promise<Glossary> {
  const file = labelOf(path);
  const bytes = await readBytes(path);
  if (isSpreadsheet(bytes))
    return glossaryOfRows((await (await loadSpreadsheets()).readSheet(bytes, file, reading.warnings)).rows, file);
  const text = withoutCodeFence(withPlainLineEnds(await decodeText(bytes, file, reading))).replace(EXCEL_HINT, "");
  if (!/^\s*(\{|\[\s*["{[])/.test(text)) return glossaryOfRows(await rowsOfText(text, file), file);
  const values = (await parseJsonText(text, file, false)).map(({ value }) => value);
  // In JSON Lines, each line is an entry of the list.
  return glossaryOfJson(values.length > 1 || isEntry(values[0]) ? values : values[0], file);
}

const isEntry = (value: unknown) => isRecord(value) && /^source,targets?$/.test(Object.keys(value).sort().join());
