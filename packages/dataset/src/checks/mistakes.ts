import type { System, Warning } from "@openstbench/core";
import { probesOf } from "../probes.ts";
import { quote } from "../wording.ts";
import { copies } from "./copies.ts";
import { damaged } from "./damage.ts";
import { withMarkup } from "./markup.ts";
import { missingClips } from "./missing-clips.ts";
import { wrongScripts } from "./scripts.ts";
import { shifted } from "./shift.ts";
import type { Texts } from "./texts.ts";
import { tokenised } from "./tokenised.ts";

const PROBES = 100;

/** Warnings for inputs that can be scored, but probably not as their owner meant. No text is ever changed. */
export function findMistakes({ name, samples }: System, isOneOfMany: boolean): Warning[] {
  const owner = isOneOfMany ? ` of ${quote(name)}` : "";
  const references: Texts = { title: "The references", of: (sample) => sample.references?.[0] };
  const hypotheses: Texts = { title: `The hypotheses${owner}`, of: (sample) => sample.hypothesis };
  const transcripts: Texts = { title: `The transcripts${owner}`, of: (sample) => sample.asrText };
  const probed = probesOf(samples.length, PROBES).map((index) => samples[index]!);
  const present = [references, hypotheses, transcripts].filter(({ of }) => probed.some(of));
  const outputs = present.filter((texts) => texts !== references);
  return [
    ...missingClips(samples),
    ...copies(samples, owner),
    ...wrongScripts(samples, present),
    ...outputs.flatMap((texts) => shifted(samples, texts)),
    ...present.flatMap((texts) => [
      ...withMarkup(samples, texts),
      ...tokenised(probed, texts),
      ...damaged(samples, texts),
    ]),
  ];
}
