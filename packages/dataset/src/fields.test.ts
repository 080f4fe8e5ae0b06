import { readFileSync } from "node:fs";
import { ALL_FIELDS } from "@openstbench/core/internal";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { AMBIGUOUS_NAMES, COLUMN_NAMES, type ColumnName, columnNamed } from "./columns/names.ts";

const namesIn = (cell: string) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name!);

/** The rows of the table of columns in the docs, less the last, which is for tags. */
const documented = /^\| Column .*\n.*\n((?:\| `.*\n)+)/m
  .exec(readFileSync(repositoryPath("docs/inputs.md"), "utf8"))![1]!
  .trim()
  .split("\n")
  .map((line) => line.split("|"))
  .map((cells) => ({ columns: namesIn(cells[1]!), aliases: namesIn(cells[2]!), empty: cells[4]!.trim() }));

test("the docs list every column that a manifest can have, in order", () => {
  expect(documented.flatMap(({ columns }) => columns)).toEqual([...COLUMN_NAMES.keys()]);
});

test.for(documented)("the docs are right about $columns", ({ columns, aliases, empty }) => {
  const meaningOf = (alias: string): ColumnName | undefined =>
    columnNamed(alias) ?? AMBIGUOUS_NAMES.find(([names]) => names.includes(alias))?.[1][0];
  for (const alias of aliases) expect(columns).toContain(meaningOf(alias));
  for (const { keepsEmpty = false } of ALL_FIELDS.filter(({ column }) => columns.includes(column))) {
    expect(empty.startsWith("an empty")).toBe(keepsEmpty);
  }
});

test("no header means two columns", () => {
  for (const [column, names] of COLUMN_NAMES) for (const name of names) expect(columnNamed(name)).toBe(column);
});
