// The one way in which a reference tool's answers get into a file that the unit tests read.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect } from "vitest";
import { repositoryPath } from "../paths.ts";

type Gap = number | { readonly relative: number };

/** How far a number may lie from its recording: one gap for all, or a gap for those under each key. */
export type Tolerances = number | Readonly<Record<string, Gap>>;

/** For every other number. It admits another processor's last digit. */
const EXACT = 1e-12;

/** As many as a float32 has, since a tolerance is given for what was computed in that. */
const DIGITS = 8;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

export const isRecording = () => process.env.OPENSTBENCH_RECORD === "1";

export const readRecording = <Recording>(file: string): Recording =>
  JSON.parse(readFileSync(repositoryPath(file), "utf8"));

const gapUnder = (key: string, tolerances: Tolerances, outer: Gap) =>
  typeof tolerances === "number" ? tolerances : (tolerances[key] ?? outer);

/** The places at which two JSON values differ. */
export function differences(recorded: unknown, fresh: unknown, tolerances: Tolerances = {}): string[] {
  function within(was: unknown, is: unknown, gap: Gap, place: string): string[] {
    if (isObject(was) && isObject(is)) {
      return Object.keys({ ...was, ...is }).flatMap((key) =>
        within(was[key], is[key], gapUnder(key, tolerances, gap), `${place}/${key}`),
      );
    }
    const isSame =
      typeof was === "number" && typeof is === "number"
        ? Math.abs(was - is) <= (typeof gap === "number" ? gap : gap.relative * Math.abs(was))
        : was === is;
    return isSame ? [] : [`${place}: ${JSON.stringify(was)} is recorded, and the tool gives ${JSON.stringify(is)}`];
  }
  return within(recorded, fresh, EXACT, "");
}

function rounded(value: unknown, tolerances: Tolerances, gap: Gap = EXACT): unknown {
  if (typeof value === "number") return gap === EXACT ? value : Number(value.toPrecision(DIGITS));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(
    ([key, inner]) => [key, rounded(inner, tolerances, gapUnder(key, tolerances, gap))] as const,
  );
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

/** JSON with a line for each field and each case, so that a change shows in a diff. */
function laidOut(value: unknown): string {
  if (Array.isArray(value) && value.some(isObject))
    return `[\n${value.map((row) => JSON.stringify(row)).join(",\n")}\n]`;
  if (Array.isArray(value) || !isObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}: ${laidOut(inner)}`);
  return `{${fields.join(",\n")}}`;
}

/**
 * Checks that `file`, a path in the repository, holds the tool's `answers`; or with OPENSTBENCH_RECORD=1, writes them there.
 * `source` tells how a recording was made, and is not compared.
 */
export function expectRecorded(file: string, answers: object, tolerances: Tolerances = {}): void {
  const fresh: object = JSON.parse(JSON.stringify(answers));
  if (isRecording()) {
    mkdirSync(dirname(repositoryPath(file)), { recursive: true });
    writeFileSync(repositoryPath(file), `${laidOut(rounded(fresh, tolerances))}\n`);
    return;
  }
  const found = differences({ ...readRecording<object>(file), source: null }, { ...fresh, source: null }, tolerances);
  expect.soft(found.slice(0, 10), `${file}, which OPENSTBENCH_RECORD=1 writes anew`).toEqual([]);
}
