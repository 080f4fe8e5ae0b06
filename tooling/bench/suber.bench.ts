// SubER as whole commands, on subtitles made of WMT22's text. Ours also draws its intervals.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Result } from "@openstbench/core";
import { type Recording, recordingOf } from "../parity/subtitle-corpus.ts";
import { CLI, workPath } from "../paths.ts";
import { pythonFor } from "../python.ts";
import { type Benchmark, race, timeProcess } from "./harness.ts";

function commands(work: string, shape: Omit<Recording, "mess" | "seed">) {
  const { language } = shape;
  const texts = recordingOf({ ...shape, mess: 0, seed: 1 });
  const [hypothesis, reference] = [workPath("suber", "system.srt"), workPath("suber", "reference.srt")];
  mkdirSync(dirname(hypothesis), { recursive: true });
  writeFileSync(hypothesis, texts.hypothesis);
  writeFileSync(reference, texts.reference);
  const files = ["--hypothesis", hypothesis, "--reference", reference];

  function ours() {
    const options = ["--metrics", "suber", "--target-lang", language, "--format", "json"];
    const trial = timeProcess(process.execPath, [CLI, "score", ...files, ...options]);
    return { ...trial, answer: (JSON.parse(trial.answer) as Result).systems[0]!.scores.suber!.value };
  }
  function theirs() {
    const program = join(dirname(pythonFor("subtitles")), "suber");
    const trial = timeProcess(program, [...files, ...(language === "de" ? [] : ["--language", language])]);
    return { ...trial, answer: (JSON.parse(trial.answer) as { SubER: number }).SubER };
  }
  return race({
    work: `SubER, whole process, ${work}, ${texts.reference.split("-->").length - 1} cues`,
    rounds: 3,
    ours,
    peers: [{ name: "the suber command", targetRatio: 5, run: theirs }],
    checkAgreement: (own, other) => assert.equal(own, other),
  });
}

const benchmark: Benchmark = async () => [
  ...(await commands("a talk in German", { language: "de", sentences: 120, pauses: 0.9 })),
  ...(await commands("a film in German", { language: "de", sentences: 900, pauses: 0.9 })),
  ...(await commands("an episode in Japanese", { language: "ja", sentences: 200, pauses: 0.9 })),
];

export default benchmark;
