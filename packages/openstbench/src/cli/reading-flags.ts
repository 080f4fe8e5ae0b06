// The flags that say how inputs are read and paired.
import type { DatasetInputs } from "@openstbench/dataset";
import { Option } from "commander";
import { assignments } from "./flag-values.ts";

export type ReadingFlags = { readonly column?: DatasetInputs["columns"]; readonly pairInOrder?: boolean };

function column(text: string, earlier: Readonly<Record<string, readonly string[]>> = {}) {
  const [field, title] = Object.entries(assignments("reference=Gold")(text))[0]!;
  return { ...earlier, [field]: [...(Object.hasOwn(earlier, field) ? earlier[field]! : []), title] };
}

export const readingOptions = (): Option[] => [
  new Option(
    "--column <field=name>",
    "the tables' column NAME holds FIELD, as in reference=Gold; repeatable",
  ).argParser(column),
  new Option("--pair-in-order", "pair inputs that have no id or clip in common by their order"),
];

export const readingInputsFrom = ({ column: columns, pairInOrder }: ReadingFlags) => ({ columns, pairInOrder });
