import { recogniser } from "@openstbench/asr/definitions";
import { COLUMNS, type ModelUse } from "@openstbench/core/internal";
import { INSTALLED } from "../catalogue/built-in.ts";
import { allEntries, type CatalogueEntry, requireEntry } from "../catalogue/find.ts";
import { cardOf } from "../catalogue/models.ts";
import { loadPlugins } from "../catalogue/plugins.ts";
import { alignColumns, formatBytes, print } from "./terminal.ts";

async function describeModel(use: ModelUse) {
  const { role, defaultModel, downloadBytes, licence } = await cardOf(use);
  return { role, default: defaultModel, downloadBytes, licence };
}

export async function listingOf(entry: CatalogueEntry) {
  const { id, label, dimension, better, unit, needs } = await entry.make({}, INSTALLED);
  return {
    id,
    label,
    dimension,
    meaning: entry.meaning || undefined,
    range: entry.range || undefined,
    unit,
    better,
    needs: needs.map((field) => COLUMNS[field]),
    model: entry.model && (await describeModel(entry.model)),
    options: Object.keys(entry.options ?? {}),
    aliases: entry.aliases ?? [],
  };
}

type Row = Awaited<ReturnType<typeof listingOf>>;

const modelLine = ({ default: name, downloadBytes, licence }: NonNullable<Row["model"]>) => [
  name ?? "none",
  formatBytes(downloadBytes),
  licence,
];

async function overview(rows: readonly Row[]): Promise<string> {
  const tables = [...new Set(rows.map(({ dimension }) => dimension))].map((dimension) =>
    alignColumns([
      [dimension.toUpperCase(), "NEEDS", "RANGE", "BETTER", "MODEL"],
      ...rows
        .filter((row) => row.dimension === dimension)
        .map(({ id, needs, range = "", better, model }) => [id, needs.join(" "), range, better, model?.role ?? ""]),
    ]),
  );
  const used = [await describeModel(recogniser), ...rows.flatMap(({ model }) => model ?? [])];
  const models = new Map(used.map((model) => [model.role, [model.role, ...modelLine(model)]]));
  const footer =
    'The asr model makes asr_text and word_times from target_audio.\n"openstbench metrics ID" says more about one metric.\n';
  const modelTable = alignColumns([["MODEL", "DEFAULT", "SIZE", "LICENCE"], ...models.values()]);
  return [...tables, modelTable, footer].join("\n");
}

function inFull({ id, meaning, needs, range, better, model, options, aliases }: Row, entry: CatalogueEntry): string {
  const lines = [
    [id, meaning],
    ["  needs", needs.join(", ")],
    ["  range", [range, `${better} is better`].filter(Boolean).join("; ")],
    ["  model", model && `${model.role}: ${modelLine(model).join(", ")}`],
    ["  options", options.join(", ")],
    ...options.map((name) => [`    ${name}`, entry.options![name]!.meaning]),
    ["  aliases", aliases.join(", ")],
  ];
  return alignColumns(
    lines.filter(([name, text]) => name === id || text).map(([name = "", text = ""]) => [name, text]),
  );
}

export async function listMetrics(
  names: readonly string[],
  format: string | undefined,
  pluginNames?: readonly string[],
) {
  const plugins = await loadPlugins(pluginNames);
  const named = await Promise.all(names.map((name) => requireEntry(name, plugins)));
  const entries = named.length > 0 ? named : await allEntries(plugins);
  const rows = await Promise.all(entries.map(listingOf));
  if (format === "json") print(`${JSON.stringify(rows, null, 2)}\n`);
  else print(named.length > 0 ? rows.map((row, at) => inFull(row, named[at]!)).join("\n") : await overview(rows));
}
