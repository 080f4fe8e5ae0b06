// The plain files in which data sets keep their texts.
import { InputError } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { splitLines } from "../formats/lines.ts";
import { nameInCell } from "../pairing/keys.ts";
import type { Row, TextRow } from "../table.ts";
import { readText } from "../text-file.ts";
import { quoteSome } from "../wording.ts";
import type { Request } from "./download.ts";

const AGAIN = "Download the file again, and check that it is of this data set.";

/** The rows of a file in which a quote is text. They come one at a time, since Common Voice has a million. */
export function* tabbedRows(text: string): Generator<TextRow, undefined> {
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() !== "") yield { line: index + 1, cells: line.split("\t") };
  }
}

/** Gives the way to a row's cells by their titles, once `header` is known to have those that are `needed`. */
export function cellsByTitle({ layout }: Request, file: string, header: readonly string[], needed: readonly string[]) {
  if (needed.some((title) => !header.includes(title))) {
    const found = header.length > 0 ? quoteSome(header, 12) : "none";
    const problem = `the layout ${layout} expects the columns ${quoteSome(needed, 12)}, but found ${found}`;
    throw new InputError({ file, problem, remedy: AGAIN });
  }
  const cell = ({ cells }: Row, title: string) => cells[header.indexOf(title)];
  const text = (row: Row, title: string) => {
    const value = cell(row, title);
    return typeof value === "string" ? value.trim() : (nameInCell(value) ?? "");
  };
  return { cell, text };
}

/** A file with a line for each of the sentences that `other` has. With a line too few, all after it would pair wrongly. */
export async function readLinesFor(file: string, other: { file: string; count: number }, { reading }: Request) {
  const lines = splitLines(await readText(file, reading));
  if (lines.length >= other.count && lines.slice(other.count).every((line) => line === "")) return lines;
  const problem = `expected a line for each of the ${counted(other.count, "sentence")} of ${other.file}, but found ${lines.length}`;
  throw new InputError({ file, problem, remedy: AGAIN });
}
