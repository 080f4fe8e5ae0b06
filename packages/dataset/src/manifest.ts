import { InputError } from "@openstbench/core";
import { counted, fieldsOfKind } from "@openstbench/core/internal";
import { nameOf, tableCell } from "./cells.ts";
import { otherKeys } from "./column.ts";
import type { Heading } from "./columns/heading.ts";
import { type ColumnName, fieldOf } from "./columns/names.ts";
import { idsOfRows, placeOf } from "./columns/sample-ids.ts";
import { isNemo } from "./formats/dialects.ts";
import type { DatasetInputs, Reading } from "./inputs.ts";
import { INPUT_LIMITS } from "./limits.ts";
import { groupBySystem, openSheet, type Sheet } from "./manifest-sheet.ts";
import { fill, type MutableSample, merged } from "./mutable-sample.ts";
import { once } from "./once.ts";
import { type Key, keysInOrder } from "./pairing/keys.ts";
import type { Roster } from "./pairing/roster.ts";
import { valueOfCell } from "./read-column.ts";
import { isBlank, type Table } from "./table.ts";
import { quote, quoteSome } from "./wording.ts";

export type Manifest = {
  readonly roster: Roster;
  /** The samples without any system's output, in the roster's order. */
  readonly testSet: MutableSample[];
  /** Each system's samples in the roster's order. The name is `undefined` where the manifest gives none. */
  readonly systems: Map<string | undefined, MutableSample[]>;
  readonly spans: Table["spans"];
};

/** One system's rows, by their indices, and the id of each. */
type Group = { readonly system: string | undefined; readonly rows: readonly number[]; readonly ids: readonly string[] };

const isOutputColumn = (name: string | undefined) => fieldOf(name)?.owner === "system";

/** `supplied` are the fields that other inputs give. */
export async function readManifest(
  inputs: DatasetInputs,
  supplied: readonly ColumnName[],
  reading: Reading,
): Promise<Manifest> {
  return manifestOf(await openSheet(inputs, supplied, reading), reading, isBlank);
}

type IsGap = (cell: unknown) => boolean;

/** A column of outputs in which every cell `isGap` is not that system's. */
export function manifestOf(sheet: Sheet, reading: Reading, isGap: IsGap): Manifest {
  const bySystem = groupBySystem(sheet);
  const stated = idsOfRows(sheet, sheet.indexOf, [...bySystem.values()]);
  const groups = [...bySystem].map(([system, rows]) => ({
    system,
    rows,
    ids: rows.map((row, index) => stated?.[row] ?? String(index)),
  }));
  if (!stated) checkEqualSizes(groups, sheet.file);

  const { testSet, firstRows, outputs } = readGroups(sheet, groups, reading, isGap);
  if (outputs.size * testSet.length > INPUT_LIMITS.samples) {
    const problem = `${outputs.size} systems with ${testSet.length} samples each are over the limit of ${INPUT_LIMITS.samples} in all`;
    const remedy = "Check that the systems use the same ids, or score fewer at a time.";
    throw new InputError({ file: sheet.file, problem, remedy });
  }
  const systems = new Map(
    [...outputs].map(([name, own]) => [name, testSet.map((sample) => merged(sample, own.get(sample.id)))]),
  );
  warnOfOffsets(sheet, testSet, reading);
  const keys = once(() => keysInOrder(keysOfSheet(sheet), firstRows));
  const roster: Roster = {
    label: sheet.file,
    ids: testSet.map(({ id }) => id),
    naming: stated ? "stated" : "position",
    keys,
  };
  return { roster, testSet, systems, spans: sheet.spans && firstRows.map((row) => sheet.spans![row]!) };
}

/** The test set's columns and the first system's clips, by which other inputs may know its samples. */
function keysOfSheet(sheet: Sheet): Key[] {
  const columns = [...sheet.headings.entries()];
  const ownClips = sheet.indexOf("target_audio");
  const skipped = columns.flatMap(([index, { name }]) =>
    name === "system" || (isOutputColumn(name) && index !== ownClips) ? index : [],
  );
  const roles = columns.flatMap(([index, { name }]): [number, Key["role"]][] => {
    if (name === "source_audio") return [[index, "source-clip"]];
    if (index === ownClips) return [[index, "own-clip"]];
    return fieldOf(name)?.kind.startsWith("text") ? [[index, "text"]] : [];
  });
  return otherKeys(sheet, sheet.indexOf("id"), skipped, new Map(roles));
}

/** NeMo's rows may be stretches of one long file, which is scored whole. */
function warnOfOffsets({ file, header = [] }: Sheet, testSet: readonly MutableSample[], { warnings }: Reading): void {
  if (!isNemo(header) || !testSet.some(({ tags, sourceAudio }) => sourceAudio && Number(tags?.offset) > 0)) return;
  const message = `${file}: "offset" and "duration" are not applied, so a metric that listens to the source hears each whole file. Cut the clips for such metrics.`;
  warnings.push({ code: "uncut-clips", message });
}

function checkEqualSizes(groups: readonly Group[], file: string): void {
  const uneven = groups.find(({ rows }) => rows.length !== groups[0]!.rows.length);
  if (uneven === undefined) return;
  const sizes = [groups[0]!, uneven].map(({ system, rows }) => `${quote(system!)} has ${counted(rows.length, "row")}`);
  throw new InputError({ file, problem: sizes.join(" and "), remedy: 'Add an "id" column that pairs them.' });
}

/** The test set as all rows together give it, and each system's own rows by id. */
function readGroups(sheet: Sheet, groups: readonly Group[], { warnings }: Reading, isGap: IsGap) {
  const shared = new Map<string, MutableSample>();
  const outputs = new Map<string | undefined, Map<string, MutableSample>>();
  const differing = new Set<string>();
  const firstRows: number[] = [];
  const inputs = sheet.headings.filter(({ name }) => name !== "id" && name !== "system" && !isOutputColumn(name));
  for (const { system, rows, ids } of groups) {
    const own = readRows(sheet, rows, inputs, (index) => ({ id: ids[index]! }));
    for (const [index, sample] of own.entries()) {
      const earlier = shared.get(sample.id);
      if (!earlier) firstRows.push(rows[index]!);
      if (earlier && disagree(earlier, sample)) differing.add(sample.id);
      shared.set(sample.id, earlier ? merged(sample, earlier) : sample);
    }
    for (const [name, headings] of outputColumns(sheet, rows, system, isGap)) {
      const samples = readRows(sheet, rows, headings, (index) => merged(own[index]!));
      outputs.set(name, new Map(samples.map((sample) => [sample.id, sample])));
    }
  }
  if (differing.size > 0) {
    const message = `${sheet.file}: systems have different sources, references or terms under the same id (${quoteSome([...differing])}), so they are not scored on the same test.`;
    warnings.push({ code: "test-sets-differ", message, samples: [...differing] });
  }
  return { testSet: [...shared.values()], firstRows, outputs };
}

/** By system, the output columns in which these rows have anything. A speech-only system leaves `hypothesis` empty. */
function outputColumns(sheet: Sheet, rows: readonly number[], system: string | undefined, isGap: IsGap) {
  const bySystem = new Map<string | undefined, Heading[]>(system === undefined ? [] : [[system, []]]);
  for (const [index, heading] of sheet.headings.entries()) {
    if (!isOutputColumn(heading.name) || rows.every((row) => isGap(sheet.rows[row]!.cells[index]))) continue;
    const name = heading.system ?? system;
    bySystem.set(name, [...(bySystem.get(name) ?? []), heading]);
  }
  return bySystem;
}

/** Adds each row's cells under `headings` to the sample that `start` makes for it. */
function readRows(
  sheet: Sheet,
  rows: readonly number[],
  headings: readonly Heading[],
  start: (index: number) => MutableSample,
): MutableSample[] {
  const columns = headings.map((heading) => ({
    title: heading.title,
    field: fieldOf(heading.name),
    at: sheet.headings.indexOf(heading),
  }));
  return rows.map((row, index) => {
    const sample = start(index);
    const place = placeOf(sheet, row);
    const tags: [string, string][] = [];
    for (const { field, title, at } of columns) {
      const cell = sheet.rows[row]!.cells[at];
      if (field) fill(sample, field, valueOfCell(tableCell(cell, field), field.kind, place, sheet.finder));
      // Earlier releases took a `terms` column for a tag, by which programs may group.
      const isTag = field === undefined || field.kind === "terms";
      if (isTag && title !== "" && typeof cell !== "object" && !isBlank(cell)) tags.push([title, nameOf(cell, place)!]);
    }
    if (tags.length > 0) sample.tags = Object.fromEntries(tags);
    return sample;
  });
}

const TESTED = fieldsOfKind("text", "texts", "clip").filter(({ owner }) => owner === "test-set");

/** Terms with no source may be any column of that name, which can well differ by system. */
function differInTerms(...samples: [MutableSample, MutableSample]): boolean {
  const [a, b] = samples.map(({ terms = [] }) =>
    terms.flatMap(({ source, targets }) => (source ? [source, targets] : [])).join("\n"),
  );
  return a !== "" && b !== "" && a !== b;
}

const disagree = (a: MutableSample, b: MutableSample): boolean =>
  differInTerms(a, b) ||
  TESTED.some(({ name }) => a[name] !== undefined && b[name] !== undefined && String(a[name]) !== String(b[name]));
