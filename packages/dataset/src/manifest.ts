import { InputError } from "@openstbench/core";
import { counted } from "@openstbench/core/internal";
import { languageOf, nameOf, type Place, pathOf } from "./cells.ts";
import type { ClipFinder } from "./clip-paths.ts";
import { type Draft, type FieldColumn, fill, isOutputColumn, merged } from "./draft.ts";
import { stemOf } from "./folder.ts";
import type { Reading } from "./inputs.ts";
import { INPUT_LIMITS } from "./limits.ts";
import type { Heading } from "./manifest-header.ts";
import { groupBySystem, idsOfRows, idsSpanDirections, openSheet, placeOf, type Sheet } from "./manifest-sheet.ts";
import { CONVERTERS, isAudioColumn, referencesInCell } from "./read-column.ts";
import type { Roster } from "./roster.ts";
import { isBlank } from "./table.ts";
import { quote, quoteSome } from "./wording.ts";

export type Manifest = {
  readonly roster: Roster;
  /** The samples without any system's output, in the roster's order. */
  readonly testSet: Draft[];
  /** Each system's samples in the roster's order. The name is `undefined` where the manifest gives none. */
  readonly systems: Map<string | undefined, Draft[]>;
};

/** One system's rows, by their indices, and the id of each. */
type Group = { readonly system: string | undefined; readonly rows: readonly number[]; readonly ids: readonly string[] };

export async function readManifest(path: string, reading: Reading): Promise<Manifest> {
  const sheet = await openSheet(path, reading);
  const hasIds = sheet.headings.some(({ name }) => name === "id");
  const byDirection = hasIds && idsSpanDirections(sheet);
  const groups = [...groupBySystem(sheet)].map(([system, rows]) => ({
    system,
    rows,
    ids: idsOfRows(sheet, rows, byDirection),
  }));
  if (!hasIds) checkEqualSizes(groups, sheet.file);

  const { testSet, outputs } = readGroups(sheet, groups, reading);
  if (outputs.size * testSet.length > INPUT_LIMITS.samples) {
    const problem = `${outputs.size} systems with ${testSet.length} samples each are over the limit of ${INPUT_LIMITS.samples} in all`;
    const remedy = "Check that the systems use the same ids, or score fewer at a time.";
    throw new InputError({ file: sheet.file, problem, remedy });
  }
  const systems = new Map(
    [...outputs].map(([name, own]) => [name, testSet.map((draft) => merged(draft, own.get(draft.id)))]),
  );
  const clips = testSet.flatMap(({ sourceAudio }) => (typeof sourceAudio === "string" ? stemOf(sourceAudio) : []));
  const aliases = clips.length === testSet.length ? clips : undefined;
  const ids = testSet.map(({ id }) => id);
  return { roster: { label: sheet.file, ids, naming: hasIds ? "stated" : "position", aliases }, testSet, systems };
}

function checkEqualSizes(groups: readonly Group[], file: string): void {
  const uneven = groups.find(({ rows }) => rows.length !== groups[0]!.rows.length);
  if (uneven === undefined) return;
  const sizes = [groups[0]!, uneven].map(({ system, rows }) => `${quote(system!)} has ${counted(rows.length, "row")}`);
  throw new InputError({ file, problem: sizes.join(" and "), remedy: 'Add an "id" column that pairs them.' });
}

/** The test set as all rows together give it, and each system's own rows by id. */
function readGroups(sheet: Sheet, groups: readonly Group[], { warnings }: Reading) {
  const shared = new Map<string, Draft>();
  const outputs = new Map<string | undefined, Map<string, Draft>>();
  const differing = new Set<string>();
  const inputs = sheet.headings.filter(({ name }) => name !== "id" && name !== "system" && !isOutputColumn(name));
  for (const { system, rows, ids } of groups) {
    const own = readRows(sheet, rows, inputs, (index) => ({ id: ids[index]! }));
    for (const draft of own) {
      const earlier = shared.get(draft.id);
      if (earlier && disagree(earlier, draft)) differing.add(draft.id);
      shared.set(draft.id, earlier ? merged(draft, earlier) : draft);
    }
    for (const [name, headings] of outputColumns(sheet, rows, system)) {
      const drafts = readRows(sheet, rows, headings, (index) => merged(own[index]!));
      outputs.set(name, new Map(drafts.map((draft) => [draft.id, draft])));
    }
  }
  if (differing.size > 0) {
    const message = `${sheet.file}: systems have different sources or references under the same id (${quoteSome([...differing])}), so they are not scored on the same test.`;
    warnings.push({ code: "test-sets-differ", message, samples: [...differing] });
  }
  return { testSet: [...shared.values()], outputs };
}

/** By system, the output columns in which these rows have anything. A speech-only system leaves `hypothesis` empty. */
function outputColumns(sheet: Sheet, rows: readonly number[], system: string | undefined) {
  const bySystem = new Map<string | undefined, Heading[]>(system === undefined ? [] : [[system, []]]);
  for (const [index, heading] of sheet.headings.entries()) {
    if (!isOutputColumn(heading.name) || rows.every((row) => isBlank(sheet.rows[row]!.cells[index]))) continue;
    const name = heading.system ?? system;
    bySystem.set(name, [...(bySystem.get(name) ?? []), heading]);
  }
  return bySystem;
}

/** Adds each row's cells under `headings` to the draft that `start` makes for it. */
function readRows(
  sheet: Sheet,
  rows: readonly number[],
  headings: readonly Heading[],
  start: (index: number) => Draft,
): Draft[] {
  const columns = headings.map((heading) => ({ ...heading, at: sheet.headings.indexOf(heading) }));
  return rows.map((row, index) => {
    const draft = start(index);
    const place = placeOf(sheet, row);
    const tags: [string, string][] = [];
    for (const { name, title, at } of columns) {
      const cell = sheet.rows[row]!.cells[at];
      if (name !== undefined)
        fill(draft, name as FieldColumn, fieldValue(cell, name as FieldColumn, place, sheet.finder));
      else if (title !== "" && typeof cell !== "object" && !isBlank(cell)) tags.push([title, nameOf(cell, place)!]);
    }
    if (tags.length > 0) draft.tags = Object.fromEntries(tags);
    return draft;
  });
}

/** An empty cell is an empty output, or no events. In any other column it says that the sample has no such field. */
function fieldValue(cell: unknown, name: FieldColumn, place: Place, finder: ClipFinder): unknown {
  if (name === "hypothesis" || name === "asr_text" || name === "events") return CONVERTERS[name](cell, place);
  if (isBlank(cell)) return undefined;
  if (name === "source" || name === "emotion") return CONVERTERS[name](cell, place);
  if (name === "reference") return referencesInCell(cell, place);
  if (!isAudioColumn(name)) return languageOf(cell, place);
  const path = pathOf(cell, place);
  return path === undefined ? undefined : finder.find(path, place);
}

function disagree(a: Draft, b: Draft): boolean {
  const differ = (x: unknown, y: unknown) => x !== undefined && y !== undefined && String(x) !== String(y);
  return differ(a.source, b.source) || differ(a.references, b.references) || differ(a.sourceAudio, b.sourceAudio);
}
