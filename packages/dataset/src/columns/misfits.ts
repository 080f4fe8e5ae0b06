// A manifest's columns that do not hold what their names suggest.

import { InputError, type Warning } from "@openstbench/core";
import { isFlag, optionWord } from "@openstbench/core/internal";
import type { Table } from "../table.ts";
import { quotedEntry } from "../wording.ts";
import { misfitOf } from "./contents.ts";
import type { Heading } from "./heading.ts";
import { type ColumnName, fieldOf } from "./names.ts";

export type Misfit = { readonly name: ColumnName; readonly title: string; readonly problem: string };

export function dropMisfits(table: Table, headings: readonly Heading[]): Misfit[] {
  const misfits = headings.flatMap(({ name, title, isSettled }, index) => {
    const rivals = [...headings.keys()].filter((at) => headings[at]!.name === name);
    const problem = name && !isSettled ? misfitOf(table, index, name, rivals) : undefined;
    return problem ? [{ name: name!, title, problem, index }] : [];
  });
  for (const { index } of misfits) Object.assign(headings[index]!, { name: undefined, isSettled: true });
  return misfits;
}

/** A column that was passed over draws a warning, or a refusal if without it there is nothing to score. */
export function reportMisfits(
  misfits: readonly Misfit[],
  headings: readonly Heading[],
  supplied: readonly ColumnName[],
  file: string,
) {
  const present = [...headings.map(({ name }) => name), ...supplied];
  const hasSpeech = present.includes("target_audio") || present.includes("trace");
  const hasOutput = hasSpeech || present.some((name) => fieldOf(name)?.owner === "system");
  const how = isFlag("columns") ? ` with ${optionWord("columns", ["FIELD", "NAME"])}:` : ".";
  return misfits.map(({ name, title, problem }): Warning => {
    const remedy = `Say what it is${how} ${quotedEntry("columns", name, title, 200)} reads it all the same.`;
    const isNeeded = name === "reference" ? !hasSpeech && !present.includes(name) : name !== "source" && !hasOutput;
    if (isNeeded) throw new InputError({ file, problem, remedy });
    return { code: "not-sentences", message: `${file}: ${problem}, so it is only a tag. ${remedy}` };
  });
}
