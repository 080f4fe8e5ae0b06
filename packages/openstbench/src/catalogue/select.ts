import { type Description, type Metric, OptionError, type Sample, type SampleField } from "@openstbench/core";
import {
  ALL_FIELDS,
  asPreferredBy,
  COLUMNS,
  DIMENSIONS,
  FIELDS,
  frontEndWord,
  hasField,
  isFlag,
  optionWord,
} from "@openstbench/core/internal";
import { INSTALLED } from "./built-in.ts";
import { describeEntry } from "./describe.ts";
import { allEntries, type CatalogueEntry, findEntry, type Plugins, requireEntry } from "./find.ts";
import type { MetricSettings } from "./settings.ts";

/** A metric to run. `metric` is an instance for no language, to learn its needs from. */
export type Selected = { readonly entry: CatalogueEntry; readonly metric: Metric; readonly description: Description };

export type SelectionContext = {
  readonly samples: readonly Sample[];
  readonly settings: MetricSettings;
  readonly plugins: Plugins;
};

export const METRIC_GROUPS: readonly string[] = ["all", "default", ...DIMENSIONS];

const RECOGNISED: readonly SampleField[] = ["asrText", "wordTimes"];

/** A clip that was named but not found still counts, so that its skip is reported. */
const isGiven = (sample: Sample, field: SampleField) => hasField(sample, field) || sample.absent?.[field] !== undefined;

const canHave = (sample: Sample, field: SampleField) =>
  isGiven(sample, field) || (RECOGNISED.includes(field) && isGiven(sample, "targetAudio"));

const isAllowed = (metric: Metric, samples: readonly Sample[]) =>
  samples.some((sample) => metric.needs.every((field) => canHave(asPreferredBy(metric, sample), field)));

/** The fields that the recogniser must add for these metrics. */
export const fieldsToRecognise = (selected: readonly Selected[], samples: readonly Sample[]) =>
  RECOGNISED.filter(
    (field) =>
      selected.some(({ metric }) => metric.needs.includes(field) || metric.reads.includes(field)) &&
      samples.some((sample) => !hasField(sample, field) && isGiven(sample, "targetAudio")),
  );

/** A scorer chooses metrics in every call, and making them all each time would be most of its work. */
const instances = new WeakMap<CatalogueEntry, Metric>();

async function selectEntry(entry: CatalogueEntry, settings: MetricSettings): Promise<Selected> {
  const metric = instances.get(entry) ?? (await entry.make({}, INSTALLED));
  instances.set(entry, metric);
  return { entry, metric, description: describeEntry(entry, settings) };
}

/** Whether a name is that of a metric of subtitles. */
export async function needsCues(name: string, plugins: Plugins): Promise<boolean> {
  const entry = METRIC_GROUPS.includes(name.toLowerCase()) ? undefined : await findEntry(name, plugins);
  return entry !== undefined && (await selectEntry(entry, {})).metric.needs.includes("hypothesisCues");
}

/** The ways to supply a field: by itself, or by the one that it is made from. */
function waysToGive(field: SampleField): string {
  const { madeFrom = field } = ALL_FIELDS.find(({ name }) => name === field)!;
  const glossary = field === "terms" && isFlag(field) ? [optionWord("glossary")] : [];
  return [...new Set([...glossary, optionWord(madeFrom), optionWord(field)])].join(" or ");
}

function refuseForInputs(metric: Metric, samples: readonly Sample[]): never {
  const lacking = metric.needs.filter(
    (field) => !samples.some((sample) => canHave(asPreferredBy(metric, sample), field)),
  );
  const fields = lacking.length > 0 ? lacking : metric.needs;
  const names = fields.map((field) => (frontEndWord(field) === null ? field : COLUMNS[field]));
  const ways = fields.map(waysToGive).join(" and ");
  const orColumn = fields.some((field) => FIELDS[field].kind === "cues") ? "" : ", or the same as a manifest's column";
  throw new OptionError({
    problem: `${metric.id} needs ${names.join(" and ")}, which no sample has`,
    remedy: fields.every((field) => isFlag(field)) ? `Give ${ways}${orColumn}.` : `Add ${ways} to the samples.`,
  });
}

/** The metrics that the samples allow, among the entries that pass `keep`. */
export async function allowedMetrics(
  { samples, settings, plugins }: SelectionContext,
  keep: (entry: CatalogueEntry) => unknown = () => true,
): Promise<Selected[]> {
  const entries = (await allEntries(plugins)).filter((it) => keep(it) && (it.appliesTo?.({ samples }) ?? true));
  const selected = await Promise.all(entries.map((entry) => selectEntry(entry, settings)));
  return selected.filter(({ metric }) => isAllowed(metric, samples));
}

/** The metrics that run unasked. Word times are slow to find, so one that needs them runs only if they are given. */
export async function defaultMetrics(context: SelectionContext, keep?: (entry: CatalogueEntry) => unknown) {
  return (await allowedMetrics(context, keep)).filter((selected) => {
    const { entry, description } = selected;
    if (entry.chosen === "with-its-model") return description.options?.model !== undefined;
    if (entry.isUsualFor?.(context)) return true;
    return entry.chosen === "by-default" && !fieldsToRecognise([selected], context.samples).includes("wordTimes");
  });
}

/** A model that came after the first release must be named, or a run of `all` that works would begin to download it. */
const joinsGroups = ({ entry, description }: Selected) =>
  !entry.model || entry.reserved || entry.plugin || description.options?.model !== undefined;

export const membersOfAll = async (context: SelectionContext) => (await allowedMetrics(context)).filter(joinsGroups);

async function selectNamed(name: string, context: SelectionContext): Promise<Selected[]> {
  const { samples, settings, plugins } = context;
  const group = name.toLowerCase();
  if (METRIC_GROUPS.includes(group)) {
    const members =
      group === "default"
        ? await defaultMetrics(context)
        : (await membersOfAll(context)).filter(({ metric }) => group === "all" || group === metric.dimension);
    if (members.length > 0) return members;
    throw new OptionError({
      problem: `these inputs allow no ${group === "all" ? "" : `${group} `}metric`,
      remedy: `Give more, such as ${optionWord("references")} with ${optionWord("hypothesis")}, or name a metric. "openstbench metrics" lists what each needs.`,
    });
  }
  const selected = await selectEntry(await requireEntry(name, plugins, METRIC_GROUPS), settings);
  if (!isAllowed(selected.metric, samples)) refuseForInputs(selected.metric, samples);
  return [selected];
}

/** Resolves ids, aliases, dimensions, `all` and `default`. Each metric comes once, in the order asked. */
export async function selectMetrics(names: readonly string[], context: SelectionContext): Promise<Selected[]> {
  for (const { id, plugin } of context.plugins) {
    if (!(await findEntry(id))?.reserved) continue;
    throw new OptionError({
      file: plugin?.module,
      problem: `"${id}" is a built-in metric`,
      remedy: "Give yours another id.",
    });
  }
  const byId = new Map<string, Selected>();
  for (const name of names)
    for (const selected of await selectNamed(name, context)) byId.set(selected.metric.id, selected);
  return [...byId.values()];
}
