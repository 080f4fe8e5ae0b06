import { InputError, OptionError, type System, type Warning } from "@openstbench/core";
import { ALL_FIELDS, checkOptionNames, fieldsOfKind, groupedBy, optionWord } from "@openstbench/core/internal";
import type { Assembly } from "./assemble.ts";
import { findMistakes } from "./checks/mistakes.ts";
import { StatedColumns } from "./columns/stated.ts";
import { withClipsTaken } from "./given-clips.ts";
import type { DatasetInputs, GivenInput, LogInputs, NamedInput, Reading, ScoreInputs } from "./inputs.ts";
import type { UncutRecording } from "./long-form/uncut.ts";
import { nameOfManifest, readSamples } from "./read-samples.ts";
import { checkSelection, SELECTION_KEYS } from "./selection.ts";
import { STANDARD_INPUT } from "./text-file.ts";

/**
 * Systems that are paired sample by sample, and doubts about their inputs. Spread it into `evaluate()` or `score()`.
 */
export type LoadedSystems = { readonly systems: System[]; readonly warnings: Warning[] };

export type LoadedInputs = LoadedSystems & {
  /** The settings that the latency metrics must share with the reading of the logs. */
  readonly latency?: { readonly unit?: LogInputs["latencyUnit"]; readonly mweralign?: LogInputs["mweralign"] };
  /** The audio of whole recordings, which `score()` cuts into the samples' clips. */
  readonly recordings?: readonly UncutRecording[];
};

const FIELD_KEYS = ALL_FIELDS.flatMap(({ input }) => (input?.key as keyof DatasetInputs | undefined) ?? []);
const DATASET_KEYS = [
  "manifest",
  ...FIELD_KEYS,
  "ids",
  "encoding",
  "columns",
  "pairInOrder",
  "pairByTime",
  "glossary",
  ...SELECTION_KEYS,
] as const;
const CUTTING_KEYS = ["segments", "resegmenter", "mweralign", "latencyUnit"] as const;

/**
 * Reads a test set and its systems' outputs, pairs them, and checks them for the usual mistakes. Every system gets
 * every sample of the test set, in the same order. With no outputs at all, the test set comes back as one system.
 */
export async function loadSystems(inputs: DatasetInputs): Promise<LoadedSystems> {
  checkOptionNames("loadSystems", inputs, DATASET_KEYS);
  return loadInputs(inputs);
}

/** `loadSystems` with streaming logs and long recordings: all that `openstbench score` reads, paired and checked. */
export const loadInputs = (inputs: ScoreInputs): Promise<LoadedInputs> => loadWithLogText(inputs, undefined);

/** `logText` stands in for a log that is yet to be recorded, so that faults in the other inputs show before that. */
export async function loadWithLogText(stated: ScoreInputs, logText: string | undefined): Promise<LoadedInputs> {
  const keys = [...DATASET_KEYS, ...CUTTING_KEYS, "logs", "tracks", "textGrids", "stripEos", "tokenJoin"] as const;
  checkOptionNames("loadInputs", stated, keys);
  const inputs = withWholeTracks(await withClipsTaken(stated));
  const { encoding, pairInOrder, pairByTime, limit } = inputs;
  const columns = new StatedColumns(inputs.columns);
  const reading: Reading = { encoding, pairInOrder, pairByTime, limit, columns, logText, warnings: [] };
  const cuts = Boolean(inputs.segments || inputs.resegmenter || inputs.tracks?.length);
  checkSelection(inputs, cuts);
  const hasRecordings = cuts || Boolean(inputs.logs?.length || inputs.textGrids?.length);
  const given = listInputs(inputs);
  const uncut = given.filter(({ field }) => cuts && field.owner === "system" && field.kind === "text");
  if (inputs.segments)
    uncut.push(...(await (await import("./long-form/tracks.ts")).findWholeClips(given, inputs, reading)));
  const bySample = given.filter((input) => !uncut.includes(input));
  const hasTestSet = bySample.length > 0 || inputs.manifest !== undefined;
  if (!hasTestSet && !hasRecordings) {
    const remedy = `Give a manifest, or inputs such as ${optionWord("references")} and ${optionWord("hypotheses")}.`;
    throw new OptionError({ problem: "there is nothing to read", remedy });
  }
  const supplied = [...given.map(({ field }) => field.column), ...(inputs.logs?.length ? (["trace"] as const) : [])];
  const assembly: Assembly = hasTestSet
    ? await readSamples(bySample, supplied, inputs, reading).catch(orGlossary(inputs))
    : { testSet: [], systems: [] };
  // Imported on demand, so that a run on plain text does not load the latency and resegment packages.
  const logs = hasRecordings ? await import("./logs.ts") : undefined;
  const recorded = await logs?.addRecordings(assembly, uncut, inputs, reading);
  reading.columns?.checkAllFound();

  const { testSet, systems } = assembly;
  if (systems.length === 0) systems.push({ name: nameOfManifest(inputs), samples: testSet });
  await settleSamples(systems, inputs, reading);
  const all = [...reading.warnings, ...systems.flatMap((system) => findMistakes(system, systems.length > 1))];
  const warnings = [...groupedBy(all, ({ message }) => message).values()].map(([first]) => first!);
  return { systems, warnings, ...recorded };
}

/** A glossary that is given as the samples' own terms pairs with nothing. */
const orGlossary =
  ({ terms }: DatasetInputs) =>
  (error: unknown): never => {
    if (!(error instanceof InputError) || terms === undefined || error.fault.file !== terms) throw error;
    const remedy = `${error.fault.remedy} If it lists the terms of all samples, give it as ${optionWord("glossary")}.`;
    throw new InputError({ ...error.fault, remedy }, { cause: error });
  };

/** The limit comes after the pairing, which needs the whole test set, and before the work that is done for each sample. */
async function settleSamples(systems: Assembly["systems"], inputs: DatasetInputs, reading: Reading): Promise<void> {
  const { layout, limit, labels, inlineEvents, clipFolder, glossary } = inputs;
  if (limit !== undefined) for (const { samples } of systems) samples.splice(limit);
  const all = () => systems.flatMap(({ samples }) => samples);
  if (layout || labels || inlineEvents) (await import("./labels/relabel.ts")).relabel(all(), inputs, reading.warnings);
  if (glossary !== undefined) await (await import("./terms/apply-glossary.ts")).applyGlossary(glossary, all(), reading);
  if (layout) await (await import("./layouts/unpack.ts")).unpackClips(all(), clipFolder, reading.warnings);
}

/** With no sentences to cut them into, tracks are scored whole, as clips. */
function withWholeTracks(inputs: ScoreInputs): ScoreInputs {
  const { tracks = [], targetAudio = [], segments, references, manifest } = inputs;
  if (tracks.length === 0 || segments || references?.length || manifest) return inputs;
  return { ...inputs, tracks: [], targetAudio: [...targetAudio, ...tracks] };
}

/** The first input with ids orders the samples, so references come first and clips last. */
function listInputs(inputs: ScoreInputs): GivenInput[] {
  const given = fieldsOfKind("texts", "text", "label", "labels", "terms", "clip").flatMap((field) => {
    const value = field.input && inputs[field.input.key as keyof DatasetInputs];
    if (value === undefined) return [];
    if (field.owner === "system") return ((value ?? []) as NamedInput[]).map((named) => ({ ...named, field }));
    return (field.kind === "texts" ? ((value ?? []) as unknown[]) : [value]).map((input) => ({ input, field }));
  }) as GivenInput[];
  if (inputs.manifest !== undefined && inputs.ids !== undefined) {
    throw new OptionError({ problem: "ids were given beside a manifest", remedy: 'Put them in its "id" column.' });
  }
  const paths = [
    inputs.manifest,
    inputs.ids,
    inputs.glossary,
    ...[...given, ...(inputs.logs ?? [])].map(({ input }) => input),
  ];
  if (paths.indexOf(STANDARD_INPUT) !== paths.lastIndexOf(STANDARD_INPUT)) {
    const remedy = 'Give "-" for one input, and files for the others.';
    throw new OptionError({ problem: "standard input can be read only once", remedy });
  }
  return given.toSorted((a, b) => Number(a.field.owner === "system") - Number(b.field.owner === "system"));
}
