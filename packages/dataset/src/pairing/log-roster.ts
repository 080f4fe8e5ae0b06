import type { Reading } from "../inputs.ts";
import { keysOfEntries, type Log } from "../read-log.ts";
import { gapsInLog } from "./by-position.ts";
import { matchByKey } from "./keys.ts";
import type { Roster } from "./roster.ts";

/** With nothing but logs, the samples are those that any of them has. The longest log speaks for a sample first. */
export function rosterOfLogs(logs: readonly Log[], { warnings, limit }: Reading) {
  const members: { log: Log; at: number }[] = [];
  const entries = () => members.map(({ log, at }) => log.entries[at]!);
  const [longest, ...others] = logs.toSorted((a, b) => b.ids.length - a.ids.length);
  const inLongest = new Set(longest!.indexes);
  for (const log of [longest!, ...others]) {
    const known = new Set(entries().map(({ id }) => id));
    const shared = matchByKey(log.keys(), keysOfEntries(entries()));
    // A log that shares nothing with the others and is as long may hold the same samples under other names.
    const isPart = log.indexes.every((index) => !inLongest.has(index));
    if (shared === undefined && log.ids.length === members.length && !isPart && !log.ids.some((id) => known.has(id)))
      continue;
    for (const [at, id] of log.ids.entries()) {
      if ((shared?.matches[at] ?? -1) === -1 && !known.has(id)) members.push({ log, at });
    }
  }
  members.sort((a, b) => a.log.indexes[a.at]! - b.log.indexes[b.at]!);
  const all = entries();
  const keys = keysOfEntries(all);
  const indexes = all.slice(0, limit).map(({ index }) => index);
  // A system must not pass a gate by leaving lines out of its log. A run may well start at a later index, though.
  const testSetSize = indexes.at(-1)! - indexes[0]! + 1;
  warnings.push(...gapsInLog(longest!.label, indexes).map((it) => ({ ...it, testSetSize })));
  const roster: Roster = {
    label: "the other logs",
    ids: all.map(({ id }) => id),
    naming: "position",
    keys: () => keys,
  };
  return { roster, samples: members.map(({ log, at }) => log.values[at]!) };
}
