// Reads and pairs the manifest and the inputs that have a value for each sample.
import { OptionError } from "@openstbench/core";
import { type Field, fieldsOfKind } from "@openstbench/core/internal";
import { type Assembly, addOutputs, type Output } from "./assemble.ts";
import type { Column } from "./column.ts";
import type { ColumnName } from "./columns/names.ts";
import type { DatasetInputs, GivenInput, Reading } from "./inputs.ts";
import { applyLanguages, overruledLanguage } from "./languages.ts";
import { fieldsIn, fill, type MutableSample } from "./mutable-sample.ts";
import { inOrderOf, pairWith } from "./pairing/pair.ts";
import { chooseRoster, withKeysOf } from "./pairing/roster.ts";
import { readColumns, readIds } from "./read-column.ts";
import { hasCues, isTimed, pairByTime, placeCuesIfPossible } from "./subtitles/place-cues.ts";
import { DEFAULT_NAME, namesOfPaths } from "./system-names.ts";

export const nameOfManifest = ({ manifest }: DatasetInputs) =>
  manifest === undefined ? DEFAULT_NAME : namesOfPaths([manifest])[0]!;

/** `supplied` are the fields of all inputs. */
export async function readSamples(
  given: readonly GivenInput[],
  supplied: readonly ColumnName[],
  inputs: DatasetInputs,
  reading: Reading,
): Promise<Assembly> {
  const manifest =
    inputs.manifest === undefined
      ? undefined
      : await (await import("./manifest.ts")).readManifest(inputs, supplied, reading);
  const ids = inputs.ids === undefined ? [] : [await readIds(inputs.ids, reading)];
  const knownIds = manifest?.roster.naming === "stated" ? manifest.roster.ids : ids[0]?.ids;
  const columns = await readColumns(given, knownIds, reading);
  const ofTestSet = columns.filter(({ isOutput }) => !isOutput);
  const isAlone = ids.length === 0 && columns.every(({ isShared }) => isShared);
  const telling = ofTestSet.filter(({ isShared }) => isAlone || !isShared);
  // With no test set, the first system's cues are the samples.
  const timed = manifest ? undefined : ofTestSet.length > 0 ? ofTestSet.find(({ spans }) => spans) : columns[0];
  const goesByTime = (column: Column, index: number) =>
    inputs.pairByTime && column !== timed && hasCues(given[index]!, column) && isTimed(timed?.spans);
  const bySample = columns.filter((column, index) => column.isOutput && !goesByTime(column, index));
  let roster = manifest?.roster ?? chooseRoster([...ids, ...telling], bySample, reading.warnings);
  const paired = columns.map((column, index) => {
    const { matches, values } = goesByTime(column, index) ? { values: [] } : pairWith(roster, column, reading);
    if (!column.isOutput) roster = withKeysOf(roster, column, matches);
    const inOrder = <Value>(list?: readonly Value[]) => list && inOrderOf(roster, list, matches);
    return { ...given[index]!, values, column, inOrder };
  });

  const testSet = manifest?.testSet ?? roster.ids.map((id): MutableSample => ({ id }));
  const systems: Assembly["systems"] = [...(manifest?.systems ?? [])].map(([name, samples]) => ({
    name: name ?? nameOfManifest(inputs),
    samples,
  }));
  const sets = [testSet, ...systems.map((system) => system.samples)];
  const inManifest = fieldsIn(manifest?.testSet ?? []);
  const fillAll = (field: Field, values: readonly unknown[]) => {
    for (const samples of sets) for (const [index, sample] of samples.entries()) fill(sample, field, values[index]);
  };
  for (const { field, values } of paired.slice(0, ofTestSet.length)) {
    if (field.kind !== "texts" && inManifest.includes(field.name)) {
      const problem = `its ${field.column} column is also given as an input`;
      throw new OptionError({ file: roster.label, problem, remedy: "Leave out one of them." });
    }
    fillAll(field, values);
  }
  const subtitled = paired.find(({ field, column }) => field.name === "references" && column.cues);
  if (subtitled)
    fillAll(
      REFERENCE_CUES,
      subtitled.inOrder(subtitled.column.cues)!.map((cue) => cue && [cue]),
    );
  // The first table that has a language gives it, where neither the manifest nor an option does.
  for (const field of fieldsOfKind("language").filter(({ name }) => !inManifest.includes(name))) {
    const table = paired.find(({ column }) => column.languages?.[field.name]?.some(Boolean));
    const own = table?.inOrder(table.column.languages![field.name]);
    const stated = inputs[field.name];
    if (own && stated) reading.warnings.push(...overruledLanguage(table!.column.label, field.column, own, stated));
    else if (own) fillAll(field, own);
  }
  applyLanguages(sets, inputs, reading.warnings);

  const spansOf = (placed: (typeof paired)[number] | undefined) => {
    const spans = manifest?.spans ?? placed?.inOrder(placed.column.spans);
    return spans?.every((span) => span !== undefined) ? spans : undefined;
  };
  const spans = spansOf(paired.slice(0, ofTestSet.length).find(({ column }) => column.spans));
  const timeLine = { testSet, spans: spansOf(subtitled ?? paired.find(({ column }) => column === timed)) };
  const outputs = paired.flatMap((output, index): Output[] => {
    const { column } = output;
    if (!hasCues(output, column)) return column.isOutput ? [output] : [];
    if (goesByTime(column, index)) return [{ ...output, ...pairByTime(timeLine, column, reading) }];
    return [{ ...output, cues: placeCuesIfPossible(timeLine, column, reading) }];
  });
  const hasRecordings =
    outputs.some(({ cues }) => cues) && new Set(timeLine.spans?.map(({ recording }) => recording)).size > 1;
  if (hasRecordings)
    for (const [index, sample] of testSet.entries())
      sample.tags = { recording: timeLine.spans![index]!.recording, ...sample.tags };
  addOutputs({ testSet, systems }, outputs);
  if (hasRecordings && inputs.pairByTime) for (const system of systems) system.resampleBy = "recording";
  return { testSet, systems, roster, spans };
}

const REFERENCE_CUES = fieldsOfKind("cues").find(({ owner }) => owner === "test-set")!;
