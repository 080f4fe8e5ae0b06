// Chooses how much of a table to fill: all of a small one, and of a large one a band around its best path.
import { InputError } from "@openstbench/core";
import { type Band, cellsIn, covers, wholeBand, widened } from "./band.ts";
import type { Measure } from "./bit-table.ts";
import { chanceRate, doubtfulBand } from "./chance.ts";
import { corridorsOf, type Sides } from "./corridor.ts";
import { bestPath, type Cells, type Step, type Table } from "./table.ts";

/** A table of up to this many cells is filled whole: 5,800 tokens a side, or over half an hour of speech. */
export const WHOLE_CELLS = 2 ** 25;

/** 500,000 tokens a side. */
const MOST_CELLS = 2.5e11;
/** 140,000 tokens a side, where the texts have too little in common to narrow the band. */
const MOST_FILLED_CELLS = 2e10;

/** In equal pairs: how far a path of the guide may fall behind its best, and still be in the first band. */
const GUIDE_SLACK = 64;
/** In equal pairs: by how much a stretch must beat chance. */
const SAFE_LEAD = 16;
const SPARE_COLUMNS = 64;
const MOST_ROUNDS = 4;

const sizeOf = ({ rows, columns }: Sides) => `${columns.length} tokens of output against ${rows.length} of reference`;

function isSmall(sides: Sides, wholeCells: number): boolean {
  const cells = sides.rows.length * sides.columns.length;
  if (cells <= MOST_CELLS) return cells <= wholeCells;
  const remedy = "Split the recording into parts of up to 500,000 tokens.";
  throw new InputError({ problem: `${sizeOf(sides)} are too many to align`, remedy });
}

function pathWithin<Row extends Cells>(table: Table<Row>, sides: Sides, band?: Band): Step[] {
  const filled = band ?? wholeBand(sides.rows.length, sides.columns.length);
  if (cellsIn(filled) <= MOST_FILLED_CELLS) return bestPath(table, filled);
  throw new InputError({
    problem: `${sizeOf(sides)} have too little in common to align at this length`,
    remedy: "Check the output's recording and language, or split the recording into parts of up to 140,000 tokens.",
  });
}

/** A measure that rates no path of a table lower than the table itself does. */
export type Bound = Sides & {
  readonly measure: Measure;
  /** The value of the last cell, on the measure's scale. */
  scoreOf(value: number): number;
  /** A guess at how far the table's best path is below the measure's. One too low only costs a second round. */
  readonly slack: number;
};

/** The whole table's path, with certainty: the band holds every path that could score as much as the one found. */
export function provenPath<Row extends Cells>(table: Table<Row>, bound: Bound, wholeCells: number): Step[] {
  if (isSmall(bound, wholeCells)) return pathWithin(table, bound);
  const corridors = corridorsOf(bound, bound.measure);
  const path = pathWithin(table, bound, corridors.within(bound.slack));
  const shortfall = corridors.bestScore - bound.scoreOf(path[0]!.value);
  return shortfall <= bound.slack ? path : pathWithin(table, bound, corridors.within(shortfall));
}

/** The tokens of a table that maximises a score, and the most that it gives for a pair of them. */
export type Guide = Sides & { readonly equalPairScore: number };

/**
 * For a table that no measure bounds closely. The band starts with every good alignment of the equal tokens, which
 * covers repeated passages. It then takes in each stretch where the path does little better than chance, as around
 * dropped, looping or unrelated text. That is strong evidence for the whole table's path, but no proof.
 */
export function guidedPath<Row extends Cells>(table: Table<Row>, guide: Guide, wholeCells: number): Step[] {
  if (isSmall(guide, wholeCells)) return pathWithin(table, guide);
  const halfTheTable = (guide.rows.length * guide.columns.length) / 2;
  let band = corridorsOf(guide, "common").within(GUIDE_SLACK);
  for (let round = 0; round < MOST_ROUNDS && cellsIn(band) < halfTheTable; round++) {
    const path = pathWithin(table, guide, band);
    const doubtful = doubtfulBand(path, chanceRate(table, path), SAFE_LEAD * guide.equalPairScore);
    if (covers(band, doubtful)) return path;
    band = widened(band, doubtful, SPARE_COLUMNS * 4 ** round);
  }
  return pathWithin(table, guide);
}
