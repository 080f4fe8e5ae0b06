import { dirname, join, resolve } from "node:path";
import type { Sample } from "@openstbench/core";
import { optionWord } from "@openstbench/core/internal";
import { type LogEntry, type LogFormat, parseLog, sampleOfLogEntry } from "@openstbench/latency";
import type { Column } from "./column.ts";
import { statOf } from "./folder.ts";
import type { NamedPath, Reading, ScoreInputs } from "./inputs.ts";
import { once } from "./once.ts";
import { type Key, type Keys, nameInCell } from "./pairing/keys.ts";
import { readText } from "./text-file.ts";

/** A log as a column of samples, which have the paths of the audio that exists on this machine. */
export type Log = Column<Sample> & {
  readonly name: string | undefined;
  readonly format: LogFormat;
  readonly entries: readonly LogEntry[];
  readonly ids: readonly string[];
  readonly indexes: readonly number[];
  readonly keys: Keys;
};

/** What a log knows of its samples. An id that is only the entry's index names nothing. */
export function keysOfEntries(entries: readonly LogEntry[]): Key[] {
  const key = (title: string, role: Key["role"], of: (entry: LogEntry) => unknown): Key => {
    return { title, role, names: entries.map((entry) => nameInCell(of(entry))) };
  };
  const keys = [
    ...(entries.every(({ id, index }) => id === String(index)) ? [] : [key("id", "id", ({ id }) => id)]),
    key("source", "source-clip", ({ sourceAudio }) => sourceAudio),
    key("source", "text", ({ source }) => source),
    key("reference", "text", ({ reference }) => reference),
  ];
  return keys.filter(({ names }) => names.some(Boolean));
}

const firstFile = (...paths: string[]) => paths.find((path) => statOf(path)?.isFile());

/** The copy beside the log is tried first, since a later run may have overwritten the path that the log names. */
function withLocalAudio(entry: LogEntry, folder: string): LogEntry {
  const { sourceAudio, targetAudio } = entry;
  const besideLog = (path: string) => join(folder, "wavs", path.split(/[/\\]/).at(-1)!);
  return {
    ...entry,
    sourceAudio: sourceAudio && firstFile(resolve(folder, sourceAudio), resolve(sourceAudio)),
    targetAudio: targetAudio && firstFile(besideLog(targetAudio), resolve(folder, targetAudio), resolve(targetAudio)),
  };
}

export async function readLog({ name, input }: NamedPath, inputs: ScoreInputs, reading: Reading): Promise<Log> {
  const { stripEos, tokenJoin, targetAudio } = inputs;
  const file = statOf(input)?.isDirectory() ? join(input, "instances.log") : input;
  const { format, entries, warnings } = parseLog(reading.logText ?? (await readText(file, reading)), {
    file,
    stripEos,
    tokenJoin,
  });
  for (const warning of warnings) reading.warnings.push({ ...warning, message: `${file}: ${warning.message}` });
  const values = entries.map((entry) => sampleOfLogEntry(withLocalAudio(entry, resolve(dirname(file)))));
  const ids = entries.map(({ id }) => id);
  const lost = ids.filter((_, i) => entries[i]!.targetAudio && !values[i]!.targetAudio);
  if (lost.length > 0 && !targetAudio?.length) {
    const remedy = inputs.segments ? "Put it there." : `Give it with ${optionWord("targetAudio")}.`;
    const message = `${file}: the audio of ${lost.length} of its outputs is not in wavs/ beside it. ${remedy}`;
    reading.warnings.push({ code: "log-audio-not-found", message, samples: lost });
  }
  const [indexes, keys] = [entries.map(({ index }) => index), once(() => keysOfEntries(entries))];
  return { label: file, name, format, entries, values, ids, indexes, keys, pairing: "logged", isOutput: true };
}
