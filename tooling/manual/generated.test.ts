// `pnpm manual` runs this file with `--update`, which rewrites the pages.
import { expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { GENERATED_MARK, handWritten, readPage } from "./pages.ts";
import { commandLineTables, metricTables } from "./tables.ts";

test.for([
  ["docs/command-line.md", commandLineTables],
  ["docs/metrics.md", metricTables],
] as const)("%s has its tables as the definitions give them", async ([name, tables]) => {
  const page = `${handWritten(readPage(name))}${GENERATED_MARK}\n${await tables()}`;
  await expect(page).toMatchFileSnapshot(repositoryPath(name));
});
