import { checkOptionNames, type Field } from "@openstbench/core/internal";
import { textOf } from "./cells.ts";
import type { Input } from "./inputs.ts";
import { converted, readCells } from "./read-column.ts";
import type { ReadTextOptions } from "./text-file.ts";

/** How a file is decoded, and which of its columns holds the texts. */
export type ReadTextsOptions = ReadTextOptions & {
  /** Which column to take from a file that has several. By default the hypothesis, or a general one such as `text`. */
  readonly column?: Field<"text" | "texts" | "label">["column"];
};

/** One input's texts in its own order, unpaired. A sample without a text gives an empty one. */
export async function readTexts(input: Input, options: ReadTextsOptions = {}): Promise<string[]> {
  checkOptionNames("readTexts", options, ["column", "encoding", "warnings"]);
  const { column = "hypothesis", encoding, warnings = [] } = options;
  const cells = await readCells(input, column, { encoding, warnings });
  return converted(cells, textOf).values.map((text) => text ?? "");
}
