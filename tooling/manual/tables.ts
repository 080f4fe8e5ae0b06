/** The manual's tables that are written from the definitions of the flags and the metrics. */
import type { MetricDefinition } from "@openstbench/core";
import { groupedBy } from "@openstbench/core/internal";
import { allEntries } from "../../packages/openstbench/src/catalogue/find.ts";
import { listingOf } from "../../packages/openstbench/src/cli/list-metrics.ts";
import { createProgram } from "../../packages/openstbench/src/cli/program.ts";

type Command = ReturnType<typeof createProgram>;

const code = (text: string) => `\`${text.replaceAll("|", "\\|")}\``;
const prose = (text: string) => text.replace(/[<|*]/g, "\\$&");

/** Aligned as Biome wants it. */
function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((_, at) => Math.max(3, ...[header, ...rows].map((cells) => cells[at]!.length)));
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at]!)).join(" | ")} |\n`)
    .join("");
}

const section = (title: string, ...parts: Parameters<typeof table>) => `## ${title}\n\n${table(...parts)}`;

const leavesOf = (command: Command, path: readonly string[] = []): { name: string; command: Command }[] =>
  command.commands.length === 0
    ? [{ name: path.join(" "), command }]
    : command.commands.flatMap((each) => leavesOf(each, [...path, each.name()]));

/** A flag stands once for all the commands in which it means the same, under the heading that it first has. */
export function commandLineTables(): string {
  const commands = leavesOf(createProgram("0"));
  const commandRows = commands.map(({ name, command }) => [
    code(`${name} ${command.usage()}`.replace(" [options]", "")),
    [command.description(), ...command.registeredArguments.map((it) => `${code(it.name())}: ${it.description}`)]
      .map((text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, "."))
      .join(" "),
  ]);
  const uses = commands.flatMap(({ name, command }) =>
    command.options
      .filter(({ hidden }) => !hidden)
      .map((option) => ({ name, option, meaning: command.createHelp().optionDescription(option) })),
  );
  const flags = [...groupedBy(uses, ({ option, meaning }) => option.flags + meaning)].map(([, same]) => {
    const { option, meaning } = same[0]!;
    return {
      heading: option.helpGroupHeading?.replace(/:$/, "") ?? "Other flags",
      row: [code(option.flags), same.map(({ name }) => name).join(", "), prose(meaning)],
    };
  });
  return [
    section("Commands", ["Command", "Does"], commandRows),
    ...[...groupedBy(flags, ({ heading }) => heading)].map(([heading, under]) =>
      section(
        heading,
        ["Flag", "Commands", "Meaning"],
        under.map(({ row }) => row),
      ),
    ),
  ].join("\n");
}

const DIMENSIONS: Readonly<Record<string, string>> = { translation: "Translation", speech: "Speech", temporal: "Time" };

function optionRows(entries: readonly MetricDefinition[]): string[][] {
  const uses = entries.flatMap(({ id, options = {} }) =>
    Object.entries(options).map(([name, { meaning }]) => ({ id, name, meaning })),
  );
  return [...groupedBy(uses, ({ name, meaning }) => name + meaning)].map(([, same]) => [
    same.map(({ id }) => code(id)).join(", "),
    code(same[0]!.name),
    prose(same[0]!.meaning),
  ]);
}

/** The `asr-` and `-ca` forms have no rows of their own. */
export async function metricTables(): Promise<string> {
  const all = await allEntries([]);
  const ids = new Set(all.map(({ id }) => id));
  const entries = all.filter(({ id }) => !/^asr-|-ca$/.test(id));
  const metrics = await Promise.all(entries.map(listingOf));
  return [
    ...[...groupedBy(metrics, ({ dimension }) => DIMENSIONS[dimension]!)].map(([title, under]) =>
      section(
        title,
        ["Id", "Measures", "Range", "Needs", "Other forms"],
        under.map(({ id, meaning = "", range, better, needs }) => [
          code(id),
          prose(meaning),
          `${range} ${better === "higher" ? "↑" : "↓"}`,
          needs.join(", "),
          [ids.has(`asr-${id}`) && "`asr-`", ids.has(`${id}-ca`) && "`-ca`"].filter(Boolean).join(", "),
        ]),
      ),
    ),
    section("Options", ["Metric", "`--set METRIC.OPTION=…`", "Meaning"], optionRows(entries)),
  ].join("\n");
}
