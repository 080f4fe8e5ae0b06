import { join } from "node:path";
import { encodeWav } from "@openstbench/audio";
import type { Waveform } from "@openstbench/core";
import { repositoryPath } from "../../paths.ts";
import { askPython } from "../../python.ts";
import { folderWith } from "../../testing/folders.ts";

/** Gives a way to call the functions of a script of this folder, by name and with keyword arguments. */
export const asking =
  (environment: string, script: string) =>
  <Answer = object>(ask: string, question: object): Answer =>
    askPython<Answer>(environment, repositoryPath("tooling/parity/recorded", script), { ask, ...question });

/** A file that hands a tool these very samples. */
export const floatWav = (waveform: Waveform) =>
  join(folderWith({ "clip.wav": encodeWav(waveform, { encoding: "float32" }) }), "clip.wav");
