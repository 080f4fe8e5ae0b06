import { statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { OptionError, type Sample, type Warning } from "@openstbench/core";
import { readTextFile } from "@openstbench/dataset";
import { type LatencyUnit, type LogEntry, type LogFormat, parseLog, sampleOfLogEntry } from "@openstbench/latency";
import type { ScoreInputs } from "./log-inputs.ts";

export type Log = {
  readonly file: string;
  readonly name: string | undefined;
  readonly format: LogFormat;
  readonly entries: readonly LogEntry[];
  /** The entries as samples, with the paths of the audio that exists on this machine. */
  readonly samples: readonly Sample[];
};

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

const firstFile = (...paths: string[]) => paths.find((path) => statOf(path)?.isFile());

/** A log holds the paths of the machine that ran the system. The copy beside it comes first: a later run may own those. */
function withLocalAudio(entry: LogEntry, folder: string): LogEntry {
  const { sourceAudio, targetAudio } = entry;
  const besideLog = (path: string) => join(folder, "wavs", path.split(/[/\\]/).at(-1)!);
  return {
    ...entry,
    sourceAudio: sourceAudio && firstFile(resolve(folder, sourceAudio), resolve(sourceAudio)),
    targetAudio: targetAudio && firstFile(besideLog(targetAudio), resolve(folder, targetAudio), resolve(targetAudio)),
  };
}

function checkClocks(logs: readonly Log[], warnings: Warning[]): void {
  const clocks = logs.flatMap(({ file, entries }) => {
    const clock = entries.find(({ trace }) => trace?.clock)?.trace?.clock;
    return clock === undefined ? [] : [{ file, clock }];
  });
  if (new Set(clocks.map(({ clock }) => clock)).size < 2) return;
  const listed = clocks.map(({ file, clock }) => `${file}: ${clock}`).join("; ");
  const message = `The logs keep time differently, so their computation-aware figures cannot be compared (${listed}).`;
  warnings.push({ code: "mixed-clocks", message });
}

export async function readLogs(inputs: ScoreInputs, warnings: Warning[]): Promise<Log[]> {
  const { encoding, stripEos, tokenJoin } = inputs;
  const logs: Log[] = [];
  for (const { name, input } of inputs.logs ?? []) {
    const file = statOf(input)?.isDirectory() ? join(input, "instances.log") : input;
    const parsed = parseLog(await readTextFile(file, { encoding, warnings }), { file, stripEos, tokenJoin });
    const { format, entries } = parsed;
    for (const warning of parsed.warnings) warnings.push({ ...warning, message: `${file}: ${warning.message}` });
    const folder = resolve(dirname(file));
    const samples = entries.map((entry) => sampleOfLogEntry(withLocalAudio(entry, folder)));
    const lost = samples.filter((sample, i) => entries[i]!.targetAudio && !sample.targetAudio).map(({ id }) => id);
    if (lost.length > 0 && !inputs.targetAudio?.length) {
      const message = `${file}: the audio of ${lost.length} of its outputs is not in wavs/ beside it. Give it with --target-audio.`;
      warnings.push({ code: "log-audio-not-found", message, samples: lost });
    }
    logs.push({ file, name, format, entries, samples });
  }
  checkClocks(logs, warnings);
  return logs;
}

/** Tools give every log the same file name, so such a one is named after its folder. */
function shortName(file: string): string {
  const stem = file === "-" ? "stdin" : parse(file.replace(/\.gz$/i, "")).name;
  return (/^(instances|metrics|log)\b/.test(stem) && basename(dirname(resolve(file)))) || stem;
}

/** The shortest names that tell files apart from each other and from the names that are `taken`. */
export function namesOfFiles(files: readonly string[], taken: readonly string[]): string[] {
  const namers = [shortName, (file: string) => basename(file), (file: string) => file];
  const names = namers
    .map((namer) => files.map((file) => namer(file)))
    .find((candidates) => new Set([...candidates, ...taken]).size === files.length + new Set(taken).size);
  if (names !== undefined) return names;
  throw new OptionError({
    problem: "the same file is given for two systems",
    remedy: "Give it once, or name each: NAME=FILE.",
  });
}

/** The unit that our own logs were recorded with, where it was not the language's. */
export function recordedUnit(logs: readonly Log[]): LatencyUnit | undefined {
  const units = new Set(logs.flatMap(({ entries }) => entries.flatMap(({ unit }) => unit ?? [])));
  if (units.size <= 1) return [...units][0];
  throw new OptionError({
    problem: "the logs were recorded in different units",
    remedy: "Choose one with --latency-unit.",
  });
}
