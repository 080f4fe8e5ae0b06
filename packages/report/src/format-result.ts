import { OptionError, type Result } from "@openstbench/core";
import { checkOptionNames } from "@openstbench/core/internal";
import { csvTable } from "./csv.ts";
import { latexTables } from "./latex.ts";
import { markdownTables } from "./markdown.ts";
import type { Tables } from "./score-table.ts";
import { tabulate } from "./tabulate.ts";
import { terminalTable } from "./terminal.ts";
import { UNPRINTABLE, unicodeEscape } from "./terminal-text.ts";

/** What `formatResult` can write. The HTML page is `reportPage`'s. */
export const RESULT_FORMATS = ["table", "json", "csv", "markdown", "latex"] as const;

/** `table` is for a terminal, `json` and `csv` for programs, and `markdown` and `latex` for documents. */
export type ResultFormat = (typeof RESULT_FORMATS)[number];

/** The kind of text to make of a result, and what the terminal can show. */
export type FormatResultOptions = {
  /** `table`, for a terminal, by default. */
  readonly format?: ResultFormat;
  /** The terminal's columns: 80 by default, and at least 40. */
  readonly width?: number;
  /** Whether the terminal table may use bold and dim type. No information depends on them. */
  readonly color?: boolean;
};

/** What there is to show, in the three shapes that the formats need. Only one is asked for. */
type Content = { tables(): Tables; json(): unknown; csv(): string };

const WRITERS: Record<ResultFormat, (content: Content, options: FormatResultOptions) => string> = {
  table: ({ tables }, { width, color = false }) => terminalTable(tables(), width || 80, color),
  json: ({ json }) => `${JSON.stringify(json(), null, 2).replace(UNPRINTABLE, unicodeEscape)}\n`,
  csv: ({ csv }) => csv(),
  markdown: ({ tables }) => markdownTables(tables()),
  latex: ({ tables }) => latexTables(tables()),
};

export function formatWith(caller: string, options: FormatResultOptions, content: Content): string {
  checkOptionNames(caller, options, ["format", "width", "color"]);
  const { format = "table" } = options;
  if (RESULT_FORMATS.includes(format)) return WRITERS[format](content, options);
  const remedy = `Choose from ${RESULT_FORMATS.join(", ")}.`;
  throw new OptionError({ problem: `there is no format "${format}"`, remedy });
}

/** The result as text that ends in a line feed. Only `json` holds the warnings. */
export function formatResult(result: Result, options: FormatResultOptions = {}): string {
  const content = { tables: () => tabulate(result), json: () => result, csv: () => csvTable(result) };
  return formatWith("formatResult", options, content);
}
