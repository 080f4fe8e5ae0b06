import { InputError } from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import { findMistakes } from "./checks/mistakes.ts";
import { ClipFinder } from "./clip-paths.ts";
import { readHeadings } from "./columns/manifest-header.ts";
import { StatedColumns } from "./columns/stated.ts";
import { tableOfJson } from "./formats/json-table.ts";
import type { DatasetInputs, Reading } from "./inputs.ts";
import { applyLanguages } from "./languages.ts";
import type { LoadedSystems } from "./load.ts";
import { manifestOf } from "./manifest.ts";
import { indexerOf } from "./manifest-sheet.ts";
import { DEFAULT_NAME } from "./system-names.ts";
import { noSamples } from "./table.ts";

/**
 * Reads a manifest's rows as a program sends them. No row is taken for a note and no empty text for a gap, so each row
 * has its score. Paths start from the working folder.
 */
export function loadRecords(
  records: readonly unknown[],
  label: string,
  inputs: Pick<DatasetInputs, "sourceLang" | "targetLang" | "columns">,
): LoadedSystems {
  if (records.length === 0) throw noSamples(label);
  const stray = records.findIndex((record) => !isRecord(record));
  if (stray !== -1) {
    const remedy = "Give each with its columns, such as source, hypothesis and reference.";
    throw new InputError({ file: label, problem: `item ${stray + 1} is not an object`, remedy });
  }
  const reading: Reading = { columns: new StatedColumns(inputs.columns), warnings: [] };
  const table = tableOfJson([{ value: records }], label, reading.columns);
  const headings = readHeadings(table, [], reading);
  reading.columns?.checkAllFound();
  const sheet = {
    ...table,
    headings,
    indexOf: indexerOf(table, headings, reading),
    finder: new ClipFinder(["."], reading),
  };
  const manifest = manifestOf(sheet, reading, (cell) => cell === undefined || cell === null);

  const named = manifest.systems.size > 0 ? manifest.systems : new Map([[undefined, manifest.testSet]]);
  const systems = [...named].map(([name = DEFAULT_NAME, samples]) => ({ name, samples }));
  applyLanguages(
    systems.map(({ samples }) => samples),
    inputs,
    reading.warnings,
  );
  const mistakes = systems.flatMap((system) => findMistakes(system, systems.length > 1));
  return { systems, warnings: [...reading.warnings, ...mistakes] };
}
