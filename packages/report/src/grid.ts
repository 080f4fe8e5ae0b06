/** The two ways to lay a table out. */

import { groupedBy } from "@openstbench/core/internal";
import {
  type Cell,
  DIMENSION_NAMES,
  heading,
  type MetricLabel,
  type MetricRow,
  type ScoreTable,
} from "./score-table.ts";

/** A system's or a group's name, or a metric. */
export type Label = string | MetricLabel;

/** A label's lines. In a section that names the aspect, a row needs only the last. */
export const headLines = (label: Label): string[] =>
  typeof label === "string" ? [label] : [...(label.aspect === undefined ? [] : [label.aspect]), heading(label)];

export type GridRow = { readonly label: Label; readonly cells: readonly Cell[] };

export type Grid = {
  readonly corner: string;
  readonly columns: readonly Label[];
  readonly sections: readonly { readonly title?: string; readonly rows: readonly GridRow[] }[];
};

const bySection = (rows: readonly MetricRow[]) => [
  ...groupedBy(rows, ({ info }) => info.aspect ?? DIMENSION_NAMES[info.dimension]),
];

/** One grid, with a column per system. */
export function metricsAsRows({ names, rows }: ScoreTable): Grid {
  const sections = bySection(rows).map(([title, members]) => ({
    title,
    rows: members.map(({ info, cells }) => ({ label: info, cells })),
  }));
  return { corner: "", columns: names, sections };
}

/** A grid per dimension, or one for all of a suite's aspects, with a column per metric. */
export function systemsAsRows({ kind, names, rows }: ScoreTable): Grid[] {
  return (kind === "aspects" ? [["System", rows] as const] : bySection(rows)).map(([corner, members]) => ({
    corner,
    columns: members.map(({ info }) => info),
    sections: [{ rows: names.map((label, index) => ({ label, cells: members.map(({ cells }) => cells[index]!) })) }],
  }));
}

/** A suite's table with a column per system. Each row names its own aspect, so there are no sections. */
export const aspectsAsRows = ({ names, rows }: ScoreTable): Grid => ({
  corner: "Aspect",
  columns: names,
  sections: [{ rows: rows.map(({ info, cells }) => ({ label: info, cells })) }],
});

/** The grid with only the columns from `start` up to `end`. */
export function sliceColumns(grid: Grid, start: number, end: number): Grid {
  const sections = grid.sections.map(({ title, rows }) => ({
    title,
    rows: rows.map(({ label, cells }) => ({ label, cells: cells.slice(start, end) })),
  }));
  return { corner: grid.corner, columns: grid.columns.slice(start, end), sections };
}

/** As many cells with intervals as a printed page holds side by side. */
const PAGE_COLUMNS = 4;

/** The layout for a page of text, whose width is not known in characters. */
export function gridsForPage(table: ScoreTable): Grid[] {
  if (table.rows.length === 0) return [];
  // A suite's table stays whole, and lies whichever way needs fewer columns.
  if (table.kind === "aspects")
    return table.names.length < table.rows.length ? [aspectsAsRows(table)] : systemsAsRows(table);
  if (table.names.length <= PAGE_COLUMNS) return [metricsAsRows(table)];
  return systemsAsRows(table).flatMap((grid) =>
    Array.from({ length: Math.ceil(grid.columns.length / PAGE_COLUMNS) }, (_, part) =>
      sliceColumns(grid, part * PAGE_COLUMNS, (part + 1) * PAGE_COLUMNS),
    ),
  );
}
