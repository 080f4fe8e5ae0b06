import { type Description, type Metric, OptionError, type Sample, type SampleField } from "@openstbench/core";
import { COLUMNS, hasField } from "@openstbench/core/internal";
import { languagePolicy } from "@openstbench/language-policy";
import { describeEntry } from "./describe.ts";
import { type CatalogueEntry, latencyEntries } from "./entries.ts";
import { ENTRIES_BESIDE_LATENCY, findEntry, requireEntry } from "./find.ts";
import type { ModelRole } from "./models.ts";
import type { PluginMetric } from "./plugins.ts";
import type { MetricSettings } from "./settings.ts";

/** A metric to run. `metric` is an instance for no language, to learn its id and needs from. */
export type Selected = PluginMetric & { readonly role?: ModelRole };

export type SelectionContext = {
  readonly samples: readonly Sample[];
  readonly settings: MetricSettings;
  readonly plugins: ReadonlyMap<string, PluginMetric>;
};

const DIMENSIONS = ["translation", "speech", "temporal"];
const RECOGNISED: readonly SampleField[] = ["asrText", "wordTimes"];

const FLAGS: Partial<Record<SampleField, string>> = {
  asrText: "--target-audio or --asr-text",
  wordTimes: "--target-audio",
  trace: "--log",
};

/** A clip that was named but not found still counts, so that its skip is reported. */
const isGiven = (sample: Sample, field: SampleField) => hasField(sample, field) || sample.absent?.[field] !== undefined;

const canHave = (sample: Sample, field: SampleField) =>
  isGiven(sample, field) || (RECOGNISED.includes(field) && isGiven(sample, "targetAudio"));

const isAllowed = ({ needs }: Metric, samples: readonly Sample[]) =>
  samples.some((sample) => needs.every((field) => canHave(sample, field)));

/** The fields that the recogniser must add for these metrics. */
export const fieldsToRecognise = (selected: readonly Selected[], samples: readonly Sample[]) =>
  RECOGNISED.filter(
    (field) =>
      selected.some(({ metric }) => metric.needs.includes(field) || metric.reads.includes(field)) &&
      samples.some((sample) => !hasField(sample, field) && isGiven(sample, "targetAudio")),
  );

async function selectEntry(entry: CatalogueEntry, settings: MetricSettings): Promise<Selected> {
  return { metric: await entry.make({}), description: describeEntry(entry, settings), role: entry.role };
}

function refuseForInputs(metric: Metric, samples: readonly Sample[]): never {
  const lacking = metric.needs.filter((field) => !samples.some((sample) => canHave(sample, field)));
  const fields = lacking.length > 0 ? lacking : metric.needs;
  const flags = fields.map((field) => FLAGS[field] ?? `--${COLUMNS[field].replace("_", "-")}`);
  throw new OptionError({
    problem: `${metric.id} needs ${fields.map((field) => COLUMNS[field]).join(" and ")}, which no sample has`,
    remedy: `Give ${flags.join(" and ")}, or the same as a manifest's column.`,
  });
}

async function applicableLatency(samples: readonly Sample[]): Promise<CatalogueEntry[]> {
  if (!samples.some(({ trace }) => trace !== undefined)) return [];
  const ids: readonly string[] = (await import("@openstbench/latency")).latencyIdsFor(samples);
  return (await latencyEntries()).filter(({ id }) => ids.includes(id));
}

/** Every metric that the samples allow. WER is left out where no target language has spaces to count words by. */
export async function allowedMetrics({ samples, settings, plugins }: SelectionContext): Promise<Selected[]> {
  const languages = new Set(samples.map(({ targetLang }) => targetLang));
  const hasWords = [...languages].some((language) => languagePolicy(language).errorRateUnit === "wer");
  const entries = [
    ...ENTRIES_BESIDE_LATENCY.filter(({ id }) => id !== "wer" || hasWords),
    ...(await applicableLatency(samples)),
  ];
  const builtIn = await Promise.all(entries.map((entry) => selectEntry(entry, settings)));
  return [...builtIn, ...plugins.values()].filter(({ metric }) => isAllowed(metric, samples));
}

/** Whether a metric runs unasked: it needs no model but the recogniser, or the user has named its model. */
export function isDefault(selected: Selected, { samples }: SelectionContext): boolean {
  if (selected.role) return selected.description.options?.model !== undefined;
  return !fieldsToRecognise([selected], samples).includes("wordTimes");
}

async function selectNamed(name: string, context: SelectionContext): Promise<Selected[]> {
  const { samples, settings, plugins } = context;
  const group = name.toLowerCase();
  if (group === "all" || group === "default" || DIMENSIONS.includes(group)) {
    const isMember = (it: Selected) =>
      group === "default" ? isDefault(it, context) : ["all", it.metric.dimension].includes(group);
    const members = (await allowedMetrics(context)).filter(isMember);
    if (members.length > 0) return members;
    throw new OptionError({
      problem: `these inputs allow no ${group === "all" ? "" : `${group} `}metric`,
      remedy:
        'Give more, such as --reference with --hypothesis, or name a metric. "openstbench metrics" lists what each needs.',
    });
  }
  const selected =
    plugins.get(name) ??
    (await selectEntry(await requireEntry(name, [...plugins.keys(), ...DIMENSIONS, "all"]), settings));
  if (!isAllowed(selected.metric, samples)) refuseForInputs(selected.metric, samples);
  return [selected];
}

/** Resolves ids, aliases, dimensions, `all` and `default`. Each metric comes once, in the order asked. */
export async function selectMetrics(names: readonly string[], context: SelectionContext): Promise<Selected[]> {
  for (const [id, { description }] of context.plugins) {
    if ((await findEntry(id)) === undefined) continue;
    throw new OptionError({
      file: description.module,
      problem: `"${id}" is a built-in metric`,
      remedy: "Give yours another id.",
    });
  }
  const byId = new Map<string, Selected>();
  for (const name of names)
    for (const selected of await selectNamed(name, context)) byId.set(selected.metric.id, selected);
  return [...byId.values()];
}

export const descriptionsOf = (selected: readonly Selected[]): Description[] =>
  selected.map(({ description }) => description);
