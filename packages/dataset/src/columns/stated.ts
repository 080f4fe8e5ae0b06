import { OptionError } from "@openstbench/core";
import { isRecord, optionWord } from "@openstbench/core/internal";
import { quote, quoteSome } from "../wording.ts";
import { COLUMN_NAMES, type ColumnName, columnNamed, plainName } from "./names.ts";

/** What the user said of the tables' columns. A title counts in every table that has it. */
export class StatedColumns {
  readonly #titles = new Map<ColumnName, string[]>();
  readonly #found = new Set<string>();
  readonly #seen = new Set<string>();

  constructor(columns: unknown = {}) {
    const example = `Write it as in ${optionWord("columns", ["reference", "Gold"])}.`;
    if (!isRecord(columns)) throw new OptionError({ problem: '"columns" is not an object', remedy: example });
    for (const [field, value] of Object.entries(columns)) {
      if (value === undefined) continue;
      const name = columnNamed(field);
      if (name === undefined) {
        const remedy = `The field comes first, and is one of ${[...COLUMN_NAMES.keys()].join(", ")}.`;
        throw new OptionError({ problem: `a column cannot be read as ${quote(field)}`, remedy });
      }
      const titles: unknown[] = [value].flat();
      if (!titles.every((title): title is string => typeof title === "string" && title.trim() !== "")) {
        throw new OptionError({ problem: `the column for ${name} has no name`, remedy: example });
      }
      this.#titles.set(name, [...this.titlesOf(name), ...titles]);
    }
  }

  titlesOf(name: ColumnName): readonly string[] {
    return this.#titles.get(name) ?? [];
  }

  /** Whether the user named a column for this field, after which no loose name is taken for it. */
  has(name: ColumnName | undefined): boolean {
    return name !== undefined && this.titlesOf(name).length > 0;
  }

  /** Whether a cell is one of the titles, and so shows a header. */
  isTitle(cell: string): boolean {
    return [...this.#titles.values()].some((titles) => titles.some((title) => plainName(title) === plainName(cell)));
  }

  /** The columns of `header` that were named for each field, in the order in which they were named. */
  findIn(header: readonly string[]): Map<ColumnName, number[]> {
    for (const title of header) if (title !== "") this.#seen.add(title);
    const indexOf = (title: string) => {
      const exact = header.indexOf(title);
      const index = exact === -1 ? header.findIndex((own) => own && plainName(own) === plainName(title)) : exact;
      if (index !== -1) this.#found.add(title);
      return index === -1 ? [] : [index];
    };
    return new Map([...this.#titles].map(([name, titles]) => [name, [...new Set(titles.flatMap(indexOf))]]));
  }

  /** A misspelt title would otherwise leave its field to be guessed, or empty. */
  checkAllFound(): void {
    const lacking = [...this.#titles.values()].flat().find((title) => !this.#found.has(title));
    if (lacking === undefined) return;
    const remedy =
      this.#seen.size === 0
        ? `${optionWord("columns")} needs a table with a header.`
        : `Give ${optionWord("columns")} one of ${quoteSome([...this.#seen], 12)}.`;
    throw new OptionError({ problem: `no input has a column ${quote(lacking)}`, remedy });
  }
}
