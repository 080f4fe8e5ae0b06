import { checkOptions } from "@openstbench/core/internal";
import { type Input, listFolder, type ReadTextsOptions, readTexts } from "@openstbench/dataset";
import { LIST, TEXT } from "./options.ts";

const COLUMNS: readonly (readonly [RegExp, ReadTextsOptions["column"]])[] = [
  [/label|emotion/i, "emotion"],
  [/^ref/i, "reference"],
  [/^(source|src)/i, "source"],
  [/^asr/i, "asr_text"],
];

/** The texts of a file or a list. In a file with several columns `name` picks one, such as `reference` or `source`. */
export function loadTextFromFileOrList(input: Input, name = "text"): Promise<string[]> {
  return readTexts(input, { column: COLUMNS.find(([pattern]) => pattern.test(name))?.[1] });
}

/** The absolute paths of a folder's clips, in natural order. `extensions` match in any case. */
export function loadAudioFromFolder(folder: string, extensions?: readonly string[]): string[] {
  checkOptions("loadAudioFromFolder", { folder: folder ?? null, extensions }, { folder: TEXT, extensions: LIST });
  return listFolder(folder, extensions);
}
