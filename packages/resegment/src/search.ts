// Chooses how much of a table to fill: all of a small one, and of a large one a band around its best path.
import { InputError } from "@openstbench/core";
import { type Band, cellsIn, compounded, covers, wholeBand, widened } from "./band.ts";
import type { Measure } from "./bit-table.ts";
import { chanceRate, doubtfulBand } from "./chance.ts";
import { corridorOf, type Sides } from "./corridor.ts";
import { bestPath, type Cells, type Step, type Table } from "./table.ts";

/** A table of up to this many cells is filled whole: 5,800 tokens a side, or over half an hour of speech. */
export const WHOLE_CELLS = 2 ** 25;

/** 500,000 tokens a side. Ten hours come near that where a token is a character of Thai. */
const MOST_CELLS = 2.5e11;
/** 140,000 tokens a side, if the table is filled whole. */
const MOST_FILLED_CELLS = 2e10;

/** Of the shorter side. Unrelated texts in one language have about a sixth of their tokens in common, in order. */
const LEAST_SHARE_TO_GUIDE = 0.2;
/** In equal pairs: how far an alignment of the equal tokens may fall behind the best, and still be in the first band. */
const GUIDE_SLACK = 64;
/** In equal pairs: by how much a stretch must beat chance. */
const SAFE_LEAD = 16;
const SPARE_COLUMNS = 64;
const MOST_ROUNDS = 4;

const lastColumnOf = (table: Table<Cells>) => table.firstRow.length - 1;
const cellsOf = (table: Table<Cells>) => table.lastRow * lastColumnOf(table);
const sizeOf = (table: Table<Cells>) => `${lastColumnOf(table)} tokens of output against ${table.lastRow} of reference`;

function checkLength(table: Table<Cells>): void {
  if (cellsOf(table) <= MOST_CELLS) return;
  const remedy = "Split the recording into parts of up to 500,000 tokens.";
  throw new InputError({ problem: `${sizeOf(table)} are too many to align`, remedy });
}

function pathWithin(table: Table<Cells>, band: Band): Step[] {
  if (cellsIn(band) <= MOST_FILLED_CELLS) return bestPath(table, band);
  throw new InputError({
    problem: `${sizeOf(table)} leave too many alignments to compare`,
    remedy:
      "Check that the output is whole, of this recording and in the references' language, " +
      "or split the recording into parts of up to 140,000 tokens.",
  });
}

export const wholePath = (table: Table<Cells>): Step[] =>
  pathWithin(table, wholeBand(table.lastRow, lastColumnOf(table)));

/** A measure that rates no path of a table lower than the table itself does. */
export type Bound = Sides & {
  readonly measure: Measure;
  /** The value of the last cell, on the measure's scale. */
  scoreOf(value: number): number;
  /** A guess at how far the table's best path is below the measure's. One too low only costs a second round. */
  readonly slack: number;
};

/** The whole table's path, with certainty: the band holds every path that could score as much as the one found. */
export function provenPath(table: Table<Cells>, bound: Bound, wholeCells: number): Step[] {
  if (cellsOf(table) <= wholeCells) return wholePath(table);
  checkLength(table);
  const { bestScore, band } = corridorOf(bound, bound.measure, bound.slack);
  const path = pathWithin(table, band);
  const shortfall = bestScore - bound.scoreOf(path[0]!.value);
  return shortfall <= bound.slack ? path : pathWithin(table, corridorOf(bound, bound.measure, shortfall).band);
}

/**
 * For a table of similarities up to 1, which no measure bounds closely. The band starts with every good alignment of the
 * equal tokens, which covers repeated passages. It then takes in each stretch where the path does little better than
 * chance, as around dropped, looping or unrelated text. That is strong evidence for the whole table's path, but no proof.
 */
export function guidedPath(table: Table<Float64Array>, sides: Sides, wholeCells: number): Step[] {
  if (cellsOf(table) <= wholeCells) return wholePath(table);
  checkLength(table);
  const guide = corridorOf(sides, "common", GUIDE_SLACK);
  const shorterSide = Math.min(sides.rows.length, sides.columns.length);
  if (guide.bestScore < LEAST_SHARE_TO_GUIDE * shorterSide) return wholePath(table);

  let { band } = guide;
  for (let round = 0; round < MOST_ROUNDS && cellsIn(band) < cellsOf(table) / 2; round++) {
    const path = pathWithin(table, band);
    const doubtful = doubtfulBand(path, chanceRate(table, path), SAFE_LEAD);
    // A detour may start or end on any of the guide's paths, which lie far apart where a passage is repeated.
    const needed = compounded(guide.band, doubtful, path);
    if (covers(band, needed)) return path;
    band = widened(band, needed, SPARE_COLUMNS * 4 ** round);
  }
  return wholePath(table);
}
