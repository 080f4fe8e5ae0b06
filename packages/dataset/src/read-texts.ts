import { textOf } from "./cells.ts";
import type { Input } from "./inputs.ts";
import { converted, readCells } from "./read-column.ts";
import type { ReadTextOptions } from "./text-file.ts";

export type ReadTextsOptions = ReadTextOptions & {
  /** Which column to take from a file that has several. By default the hypothesis, or a general one such as `text`. */
  readonly column?: "source" | "reference" | "hypothesis" | "asr_text" | "emotion";
};

/** One input's texts in its own order, unpaired. A sample without a text gives an empty one. */
export async function readTexts(
  input: Input,
  { column = "hypothesis", encoding, warnings = [] }: ReadTextsOptions = {},
): Promise<string[]> {
  const cells = await readCells(input, column, { encoding, warnings });
  return converted(cells, textOf).values.map((text) => text ?? "");
}
