// Picks the column of a table that was given for one field.

import { InputError } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { dialectOf } from "../formats/dialects.ts";
import type { Reading } from "../inputs.ts";
import type { Table } from "../table.ts";
import { quote, quotedEntry, quoteSome } from "../wording.ts";
import { misfitOf } from "./contents.ts";
import {
  COLUMN_NAMES,
  type ColumnName,
  columnNamed,
  fieldOf,
  generalNamesOf,
  indexOfName,
  isContent,
  plainName,
} from "./names.ts";

/** Where a table has an id or a language, or -1. */
export function indexOfColumn(header: readonly string[], name: ColumnName, { columns }: Reading): number {
  const stated = columns?.findIn(header);
  const taken = [...(stated?.values() ?? [])].flat();
  const free = header.map((title, index) => (taken.includes(index) ? "" : title));
  return stated?.get(name)?.[0] ?? indexOfName(free, columns?.has(name) ? [name] : COLUMN_NAMES.get(name)!);
}

/** The indices of the columns that hold the field `name`. Only references can have several. */
export function pickColumns(
  table: Table & { header: readonly string[] },
  name: ColumnName,
  reading: Reading,
): number[] {
  const { file, header, mainText } = table;
  const { columns, warnings } = reading;
  const wanted = (indices: number[]) => (fieldOf(name)?.kind === "texts" ? indices : indices.slice(0, 1));
  const stated = columns?.findIn(header);
  const statedOwn = stated?.get(name) ?? [];
  if (statedOwn.length > wanted(statedOwn).length && name !== "id") {
    const problem = `${quoteSome(statedOwn.map((index) => header[index]!))} are all named as its ${name}`;
    throw new InputError({ file, problem, remedy: "Name one, or give the table as the manifest." });
  }
  if (statedOwn.length > 0) return wanted(statedOwn);

  const taken = [...(stated?.values() ?? [])].flat();
  const free = header.map((title, index) => (taken.includes(index) ? "" : title));
  const withNames = (names: readonly string[]) => names.map((it) => indexOfName(free, [it])).filter((at) => at !== -1);
  const isGuessing = !columns?.has(name);
  const named = [...free.keys()].filter((at) => (isGuessing ? columnNamed(free[at]!) : plainName(free[at]!)) === name);
  const own =
    fieldOf(name)?.kind === "texts" ? named : withNames(COLUMN_NAMES.get(name)!).filter((at) => named.includes(at));
  const meanings = dialectOf(header)?.meanings ?? {};
  const ofTool = withNames(Object.keys(meanings).filter((title) => meanings[title] === name));
  const general = isGuessing ? withNames(generalNamesOf(name)) : [];
  const others = [...free.keys()].filter((at) => {
    const meaning = columnNamed(free[at]!);
    return free[at] !== "" && (meaning === undefined || isContent(meaning));
  });
  const only = isGuessing && others.length === 1 ? others : [];
  const tiers = mainText === undefined ? [own, ofTool, general, only] : [own, [mainText]];

  const override = (index: number) => quotedEntry("columns", name, header[index]!, 200);
  const misfits = new Map<number, string>();
  const fits = (index: number) => {
    const misfit = index === mainText ? undefined : misfitOf(table, index, name, tiers.flat());
    if (misfit) misfits.set(index, misfit);
    return misfit === undefined;
  };
  for (const tier of tiers) {
    // With nothing else in the file, the user can only have meant that column.
    const chosen = tier === only ? only.filter((index) => fits(index) || true) : tier.filter(fits);
    if (chosen[0] === undefined) continue;
    for (const [index, misfit] of misfits) {
      const outcome = chosen.includes(index)
        ? `It was read all the same, for want of another; ${override(index)} confirms it`
        : `It was not read as ${name}; ${override(index)} would read it`;
      warnings.push({ code: "not-sentences", message: `${file}: ${misfit}. ${outcome}.` });
    }
    const title = header[chosen[0]]!;
    const isMeantForAnother =
      tier !== own && tier !== general && ![undefined, name].includes(columnNamed(title) ?? meanings[title]);
    if (isMeantForAnother || (tier === general && chosen.length > 1)) {
      const message = `${file} has no ${quote(name)} column, so ${quote(title)} was read as that. ${optionWord("columns", [name, "NAME"])} settles it.`;
      warnings.push({ code: "ambiguous-column", message });
    }
    return tier === own ? wanted(chosen) : [chosen[0]];
  }
  const [misfit] = misfits.values();
  const titles = isGuessing ? [name] : columns!.titlesOf(name);
  const problem = misfit ?? `found no ${quoteSome(titles)} column among ${quoteSome(header, 12)}`;
  throw new InputError({
    file,
    problem,
    remedy: `Say which column to read: ${optionWord("columns", [name, "NAME"])}.`,
  });
}
