// The flags that say how inputs are read and paired.
import type { DatasetInputs } from "@openstbench/dataset";
import type { LayoutName } from "@openstbench/dataset/internal";
import { InvalidArgumentError, Option } from "commander";
import { assignments, once, wholeNumber } from "./flag-values.ts";

export type ReadingFlags = Pick<
  DatasetInputs,
  "pairInOrder" | "layout" | "split" | "limit" | "inlineEvents" | "glossary"
> & {
  readonly column?: DatasetInputs["columns"];
  readonly label?: DatasetInputs["labels"];
};

/** Written out, so that parsing flags loads no reader. The type keeps the list complete. */
const LAYOUT_NAMES = Object.keys({
  mslt: 0,
  ravdess: 0,
  "mcae-spps": 0,
  "nonverbal-tts": 0,
  fleurs: 0,
  covost2: 0,
  "must-c": 0,
  acl6060: 0,
  audiofolder: 0,
  parquet: 0,
} satisfies Record<LayoutName, 0>);

function label(text: string, earlier: DatasetInputs["labels"] = {}) {
  const at = text.indexOf("=");
  if (at <= 0) throw new InvalidArgumentError("Write it as in calm=neutral, or calm= to leave the label out.");
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

function column(text: string, earlier: Readonly<Record<string, readonly string[]>> = {}) {
  const [field, title] = Object.entries(assignments("reference=Gold")(text))[0]!;
  return { ...earlier, [field]: [...(Object.hasOwn(earlier, field) ? earlier[field]! : []), title] };
}

export const readingOptions = (): Option[] => [
  new Option("--glossary <file>", "terms and their translations, for all samples").argParser(once),
  new Option(
    "--column <field=name>",
    "the tables' column NAME holds FIELD, as in reference=Gold; repeatable",
  ).argParser(column),
  new Option("--pair-in-order", "pair inputs that have no id or clip in common by their order"),
  new Option("--layout <name>", "read a data set as it was downloaded").choices(LAYOUT_NAMES),
  new Option("--split <name>", "which split of the download (default: its only one)").argParser(once),
  new Option("--limit <n>", "take only the first N samples").argParser(wholeNumber(1)),
  new Option(
    "--label <from=to>",
    "the data set's emotion or event FROM is the model's class TO, or none if that is empty; repeatable",
  ).argParser(label),
  new Option("--inline-events", "read tags such as [laugh] and emoji in the source text as events"),
];

export function readingInputsFrom(flags: ReadingFlags) {
  const { column: columns, label: labels, pairInOrder, layout, split, limit, inlineEvents, glossary } = flags;
  return { columns, labels, pairInOrder, layout, split, limit, inlineEvents, glossary };
}
