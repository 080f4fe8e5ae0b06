import { basename } from "node:path";
import { InputError, OptionError, type Sample, type System, type Warning } from "@openstbench/core";
import { listFolder, readTextFile } from "@openstbench/dataset";
import { parseTextGrid, recordingName } from "@openstbench/latency";
import type { NamedPath, ScoreInputs } from "./log-inputs.ts";

function systemFor({ name, input }: NamedPath, systems: readonly System[]): System {
  const speaking = systems.filter(({ samples }) => samples.some(({ trace }) => trace?.output.kind === "speech"));
  const chosen = speaking.filter((system) => name === undefined || system.name === name);
  if (chosen.length === 1) return chosen[0]!;
  const remedy = "Give the --log of a system that speaks; if there are several, name it in both: NAME=PATH.";
  throw new OptionError({ file: input, problem: "these TextGrids belong to no one system", remedy });
}

async function withWords(
  samples: readonly Sample[],
  folder: string,
  reading: { encoding?: string; warnings: Warning[] },
) {
  const stemOf = (path: string) =>
    basename(path)
      .replace(/\.textgrid$/i, "")
      .normalize("NFC");
  const byStem = new Map(listFolder(folder, [".TextGrid"]).map((path) => [stemOf(path), path]));
  const files = samples.map(({ id, targetAudio }) => {
    const stems = typeof targetAudio === "string" ? [recordingName(targetAudio), id] : [`${id}_pred`, id];
    return stems.map((stem) => byStem.get(stem)).find(Boolean);
  });
  if (!files.some(Boolean)) {
    const remedy = "Name each after its clip, as in 0_pred.TextGrid, or after its sample's id.";
    throw new InputError({ file: folder, problem: "no TextGrid here is for a sample of the log", remedy });
  }
  const lacking = samples.filter(({ trace }, i) => !files[i] && trace?.output.delays.length).map(({ id }) => id);
  if (lacking.length > 0) {
    const message = `${folder} has no TextGrid for ${lacking.length} of the samples.`;
    reading.warnings.push({ code: "unmatched-samples", message, samples: lacking });
  }
  const timed: Sample[] = [];
  for (const [i, file] of files.entries()) {
    // No words, rather than none given: the recogniser would fill the gap, and one mean would mix two aligners.
    const wordTimes = file === undefined ? [] : parseTextGrid(await readTextFile(file, reading), { file });
    timed.push({ ...samples[i]!, wordTimes });
  }
  return timed;
}

/** Gives the systems that have TextGrids their word times. */
export async function addWordTimes(
  systems: readonly System[],
  inputs: ScoreInputs,
  warnings: Warning[],
): Promise<System[]> {
  const timed = new Map<System, Sample[]>();
  for (const folder of inputs.textGrids ?? []) {
    const system = systemFor(folder, systems);
    timed.set(system, await withWords(system.samples, folder.input, { encoding: inputs.encoding, warnings }));
  }
  return systems.map((system) => ({ ...system, samples: timed.get(system) ?? system.samples }));
}
