import { InputError, OptionError } from "@openstbench/core";
import { isFlag, optionWord } from "@openstbench/core/internal";
import { parseTextGrid } from "@openstbench/latency";
import type { Assembly } from "./assemble.ts";
import { listFolder, stemOf } from "./folder.ts";
import type { NamedPath, Reading } from "./inputs.ts";
import { nameInCell } from "./pairing/keys.ts";
import { countMatches, matchNames } from "./pairing/match-ids.ts";
import { readText } from "./text-file.ts";

/** Reads a folder of TextGrids as the word times of the speaking system that it belongs to. */
export async function addWordTimes({ systems }: Assembly, { name, input }: NamedPath, reading: Reading): Promise<void> {
  const speaking = systems.filter(({ samples }) => samples.some(({ trace }) => trace?.output.kind === "speech"));
  const [system, rival] = speaking.filter((it) => name === undefined || it.name === name);
  if (system === undefined || rival !== undefined) {
    const named = isFlag("logs") ? "NAME=PATH" : "{ name, input }";
    const remedy = `Give the ${optionWord("logs")} of a system that speaks; if there are several, name it in both: ${named}.`;
    throw new OptionError({ file: input, problem: "these TextGrids belong to no one system", remedy });
  }
  const { samples } = system;
  const paths = listFolder(input, [".TextGrid"]);
  const stems = paths.map(stemOf);
  // An aligner names its files after the clips, so those come before the ids.
  const known = [samples.map(({ targetAudio }) => nameInCell(targetAudio)), samples.map(({ id }) => id)];
  const [byClip, byId] = known.map((names) => matchNames(names, stems, true));
  const matches = countMatches(byClip!) > 0 ? byClip! : byId!;
  const files = matches.map((index) => paths[index]);
  if (!files.some(Boolean)) {
    const remedy = "Name each after its clip, as in 0_pred.TextGrid, or after its sample's id.";
    throw new InputError({ file: input, problem: "no TextGrid here is for a sample of the log", remedy });
  }
  const lacking = samples.filter(({ trace }, i) => !files[i] && trace?.output.delays.length).map(({ id }) => id);
  if (lacking.length > 0) {
    const message = `${input} has no TextGrid for ${lacking.length} of the samples.`;
    reading.warnings.push({ code: "unmatched-samples", message, samples: lacking });
  }
  for (const [i, file] of files.entries()) {
    // A sample without a file gets an empty list. Otherwise the recogniser would time it, and a mean would mix aligners.
    samples[i]!.wordTimes = file === undefined ? [] : parseTextGrid(await readText(file, reading), { file });
  }
}
