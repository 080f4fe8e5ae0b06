import type { Metric } from "@openstbench/core";
import { COLUMNS } from "@openstbench/core/internal";
import type { CatalogueEntry } from "../catalogue/entries.ts";
import { allEntries, requireEntry } from "../catalogue/find.ts";
import { cardOf } from "../catalogue/models.ts";
import { loadPlugins } from "../catalogue/plugins.ts";
import { alignColumns, formatBytes, print } from "./terminal.ts";

type About = Partial<Omit<CatalogueEntry, "make">>;

async function describe({ id, label, dimension, better, unit, needs }: Metric, about: About) {
  const { meaning, range, role, options = [], aliases = [] } = about;
  const card = role && (await cardOf(role));
  const model = card && { role, default: card.defaultModel, downloadBytes: card.downloadBytes, licence: card.licence };
  return {
    id,
    label,
    dimension,
    meaning,
    range,
    unit,
    better,
    needs: needs.map((field) => COLUMNS[field]),
    model,
    options,
    aliases,
  };
}

type Row = Awaited<ReturnType<typeof describe>>;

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
  const asr = await cardOf("asr");
  const models = new Map([["asr", [asr.defaultModel ?? "none", formatBytes(asr.downloadBytes), asr.licence]]]);
  for (const { model } of rows) if (model) models.set(model.role, modelLine(model));
  const footer =
    'The asr model makes asr_text and word_times from target_audio.\n"openstbench metrics ID" says more about one metric.\n';
  const modelTable = alignColumns([
    ["MODEL", "DEFAULT", "SIZE", "LICENCE"],
    ...[...models].map(([role, line]) => [role, ...line]),
  ]);
  return [...tables, modelTable, footer].join("\n");
}

function inFull({ id, meaning, needs, range, better, model, options, aliases }: Row): string {
  const lines = [
    [id, meaning],
    ["  needs", needs.join(", ")],
    ["  range", [range, `${better} is better`].filter(Boolean).join("; ")],
    ["  model", model && `${model.role}: ${modelLine(model).join(", ")}`],
    ["  options", options.join(", ")],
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
  const wanted = names.length > 0 ? names : [...(await allEntries()).map(({ id }) => id), ...plugins.keys()];
  const rows: Row[] = [];
  for (const name of wanted) {
    const plugin = plugins.get(name);
    const entry = plugin ? undefined : await requireEntry(name);
    rows.push(await describe(plugin?.metric ?? (await entry!.make({})), entry ?? {}));
  }
  if (format === "json") print(`${JSON.stringify(rows, null, 2)}\n`);
  else print(names.length > 0 ? rows.map(inFull).join("\n") : await overview(rows));
}
