import { OptionError, type System, type Warning } from "@openstbench/core";
import { normalizeLanguage } from "@openstbench/language-policy";
import { type Column, columnOfIdLines, withIds } from "./column.ts";
import { type Draft, FIELDS, type FieldColumn, fill, isOutputColumn, merged } from "./draft.ts";
import type { DatasetInputs, Input, Reading } from "./inputs.ts";
import { splitId } from "./lines.ts";
import type { Manifest } from "./manifest.ts";
import { findMistakes } from "./mistakes.ts";
import { pairWith } from "./pair.ts";
import { CONVERTERS, converted, isAudioColumn, readCells, readClips } from "./read-column.ts";
import { chooseRoster, type Roster } from "./roster.ts";
import { DEFAULT_NAME, nameOutputs, namesOfPaths, type Output } from "./system-names.ts";
import { STANDARD_INPUT } from "./text-file.ts";
import { quote } from "./wording.ts";

export type LoadedSystems = { readonly systems: System[]; readonly warnings: Warning[] };

/**
 * Reads a test set and its systems' outputs, pairs them, and checks them for the usual mistakes. Every system gets
 * every sample of the test set, in the same order. With no outputs at all, the test set comes back as one system.
 */
export async function loadSystems(inputs: DatasetInputs): Promise<LoadedSystems> {
  const reading: Reading = { encoding: inputs.encoding, warnings: [] };
  const given = listInputs(inputs);
  const manifest =
    inputs.manifest === undefined
      ? undefined
      : await (await import("./manifest.ts")).readManifest(inputs.manifest, reading);
  const idColumns = inputs.ids === undefined ? [] : [await readIds(inputs.ids, reading)];
  const columns = await readColumns(
    given,
    manifest?.roster.naming === "stated" ? manifest.roster.ids : idColumns[0]?.ids,
    reading,
  );
  const columnsOf = (outputs: boolean) =>
    [...columns].filter(([{ column }]) => isOutputColumn(column) === outputs).map(([, column]) => column);
  const roster = manifest?.roster ?? chooseRoster([...idColumns, ...columnsOf(false)], columnsOf(true));
  const values = new Map([...columns].map(([input, column]) => [input, pairWith(roster, column, reading.warnings)]));

  const systems = assemble(inputs, roster, manifest, values);
  for (const { samples } of systems) applyLanguages(samples, inputs, reading.warnings);
  const warnings = [...reading.warnings, ...systems.flatMap((system) => findMistakes(system, systems.length > 1))];
  return { systems, warnings: [...new Map(warnings.map((warning) => [warning.message, warning])).values()] };
}

function listInputs(inputs: DatasetInputs): Output[] {
  const single = (column: FieldColumn, input: Input<unknown> | undefined) =>
    input === undefined ? [] : [{ column, input }];
  const given: Output[] = [
    ...(inputs.references ?? []).flatMap((input) => single("reference", input)),
    ...single("source", inputs.source),
    ...single("emotion", inputs.emotion),
    ...single("events", inputs.events),
    ...single("source_audio", inputs.sourceAudio),
    ...(inputs.hypotheses ?? []).map((named) => ({ ...named, column: "hypothesis" as const })),
    ...(inputs.asrTexts ?? []).map((named) => ({ ...named, column: "asr_text" as const })),
    ...(inputs.targetAudio ?? []).map((named) => ({ ...named, column: "target_audio" as const })),
  ];
  if (given.length === 0 && inputs.manifest === undefined) {
    throw new OptionError({
      problem: "there is nothing to read",
      remedy: "Give a manifest, or inputs such as --reference and --hypothesis.",
    });
  }
  if (inputs.manifest !== undefined && inputs.ids !== undefined) {
    throw new OptionError({ problem: "ids were given beside a manifest", remedy: 'Put them in its "id" column.' });
  }
  if (
    [inputs.manifest, inputs.ids, ...given.map(({ input }) => input)].filter((input) => input === STANDARD_INPUT)
      .length > 1
  ) {
    throw new OptionError({
      problem: "standard input can be read only once",
      remedy: 'Give "-" for one input, and files for the others.',
    });
  }
  return given;
}

async function readIds(input: Input<unknown>, reading: Reading): Promise<Column> {
  const column = await readCells(input, "id", reading);
  return withIds(column, column.values);
}

async function readColumns(given: readonly Output[], ids: readonly string[] | undefined, reading: Reading) {
  const columns = new Map<Output, Column>();
  for (const output of given) {
    const read = isAudioColumn(output.column) ? readClips : readCells;
    columns.set(output, await read(output.input, output.column, reading));
  }
  const known = ids ?? [...columns.values()].find(({ pairing }) => pairing === "stated")?.ids;
  for (const [output, cells] of columns) {
    if (isAudioColumn(output.column)) continue;
    const convert: (typeof CONVERTERS)[keyof typeof CONVERTERS] = CONVERTERS[output.column as keyof typeof CONVERTERS];
    columns.set(output, converted<unknown>(known ? withKnownIds(cells, new Set(known)) : cells, convert));
  }
  return columns;
}

/** Lines that nearly all begin with another input's ids are an id-and-text table, however word-like the ids. */
function withKnownIds(column: Column, known: ReadonlySet<string>): Column {
  if (column.lines !== undefined) return column;
  const lines = column.values as readonly string[];
  const filled = lines.filter((line) => line !== "").map(splitId);
  const found = new Set(filled.map(([id]) => id).filter((id) => known.has(id)));
  const isTable = found.size > 0.8 * filled.length && filled.some(([, text]) => text !== "");
  return isTable ? columnOfIdLines(column.label, lines) : column;
}

type DraftSystem = { readonly name: string; readonly samples: Draft[] };

function assemble(
  inputs: DatasetInputs,
  roster: Roster,
  manifest: Manifest | undefined,
  values: ReadonlyMap<Output, readonly unknown[]>,
): DraftSystem[] {
  const ownName = inputs.manifest === undefined ? DEFAULT_NAME : namesOfPaths([inputs.manifest])[0]!;
  const systems = new Map([...(manifest?.systems ?? [])].map(([name, samples]) => [name ?? ownName, samples]));
  const outputs = [...values.keys()].filter(({ column }) => isOutputColumn(column));
  const names = nameOutputs(outputs, new Map([...systems].map(([name, samples]) => [name, columnsIn(samples)])));
  const emptySystem = () => manifest?.testSet.map((draft) => merged(draft)) ?? roster.ids.map((id) => ({ id }));
  for (const name of names.values()) if (!systems.has(name)) systems.set(name, emptySystem());
  if (systems.size === 0) systems.set(ownName, emptySystem());

  const inManifest = columnsIn(manifest?.testSet ?? []);
  for (const [input, list] of values) {
    if (input.column !== "reference" && inManifest.includes(input.column)) {
      throw new OptionError({
        file: roster.label,
        problem: `its ${input.column} column is also given as an input`,
        remedy: "Leave out one of them.",
      });
    }
    for (const [name, samples] of systems) {
      if (name !== (names.get(input) ?? name)) continue;
      for (let index = 0; index < samples.length; index++) fill(samples[index]!, input.column, list[index]);
    }
  }
  return [...systems].map(([name, samples]) => ({ name, samples }));
}

function columnsIn(samples: readonly Draft[]): FieldColumn[] {
  const has = (column: FieldColumn) =>
    samples.some((sample) => (sample[FIELDS[column]] ?? sample.absent?.[FIELDS[column]]) !== undefined);
  return (Object.keys(FIELDS) as FieldColumn[]).filter(has);
}

/** Fills in the stated languages, and gives `de` and `DE` the spelling that came first, so that they are one group. */
function applyLanguages(samples: readonly Draft[], inputs: DatasetInputs, warnings: Warning[]): void {
  for (const field of ["sourceLang", "targetLang"] as const) {
    const stated = inputs[field] || undefined;
    const spellings = new Map<string, string>();
    for (const sample of samples) {
      const own = sample[field];
      if (own !== undefined && !spellings.has(own.toLowerCase())) spellings.set(own.toLowerCase(), own);
      const language = own === undefined ? stated : spellings.get(own.toLowerCase());
      if (language !== undefined) sample[field] = language;
    }
    const other = stated && [...spellings.values()].find((own) => normalizeLanguage(own) !== normalizeLanguage(stated));
    if (other) {
      const message = `Rows whose ${field.replace("Lang", "_lang")} is ${quote(other)} keep it: ${quote(stated)} applies only to rows that have none.`;
      warnings.push({ code: "language-in-manifest", message });
    }
  }
}
