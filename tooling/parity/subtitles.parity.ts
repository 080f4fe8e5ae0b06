// With OPENSTBENCH_RECORD=1 this also rewrites the answers that `pnpm test` holds `suber` and `subtitle-limits` to.

import { join } from "node:path";
import { suber } from "@openstbench/suber";
import { subtitleLimits } from "@openstbench/subtitle-limits";
import { describe, expect, test } from "vitest";
import { referenceDataPath, repositoryPath } from "../paths.ts";
import { askPython } from "../python.ts";
import { resultOfCli } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { expectRecorded } from "./recording.ts";
import { optionsFor, SUBTITLE_CASES, type SubtitleCase } from "./subtitle-cases.ts";
import { LANGUAGES, type Recording, recordingOf } from "./subtitle-corpus.ts";

const SEED = Number(process.env.OPENSTBENCH_SEED ?? 1);

function recordings(perLanguage: number, shape: Omit<Recording, "language" | "seed">): SubtitleCase[] {
  return LANGUAGES.flatMap((language) =>
    Array.from({ length: perLanguage }, (_, i) => {
      const recording = { ...shape, language, seed: 1000 * SEED + 7 * shape.sentences + i };
      return { name: JSON.stringify(recording), language, ...recordingOf(recording) };
    }),
  );
}

function expectVectors(
  folder: string,
  name: string,
  tool: string,
  cases: readonly SubtitleCase[],
  answers: readonly object[],
): void {
  const source = `${tool}, on the cases of tooling/parity/subtitle-cases.ts, by subtitles.parity.ts`;
  const rows = answers.map((answer, i) => ({ name: cases[i]!.name, ...answer }));
  expectRecorded(`packages/${folder}/src/vectors/${name}.json`, { source, answers: rows });
}

type Answer = { readonly score: number };

const askSuber = (cases: readonly SubtitleCase[]) =>
  askPython<Record<"plain" | "cased", Answer>[]>(
    "subtitles",
    repositoryPath("tooling/parity/subtitle-suber.py"),
    cases,
  );

const askScorer = (cases: readonly SubtitleCase[]) =>
  askPython<Record<"cps" | "cpl" | "lpb", Answer>[]>("subtitles", repositoryPath("tooling/parity/subtitle-limits.py"), {
    scorer: referenceDataPath("data/fbk-subtitle-scorer/subtitle_compliance_halfwidth.py"),
    cases,
  });

/** Our command line's scores of the metrics, in their order. */
async function commandScores(
  { hypothesis, reference, language }: SubtitleCase,
  metrics: string[],
  flags: string[] = [],
) {
  const folder = folderWith({ "system.srt": hypothesis, "reference.srt": reference });
  const files = ["--hypothesis", join(folder, "system.srt"), "--reference", join(folder, "reference.srt")];
  const result = await resultOfCli([
    "score",
    ...files,
    "--target-lang",
    language,
    "--metrics",
    metrics.join(),
    ...flags,
  ]);
  return metrics.map((id) => result.systems[0]!.scores[id]!.value);
}

describe("SubER has subtitle-edit-rate's score, and its count of each kind of edit", () => {
  async function compare(cases: readonly SubtitleCase[]) {
    const answers = askSuber(cases);
    for (const [i, files] of cases.entries()) {
      const options = await optionsFor(files.language);
      const ours = { plain: suber(files, options), cased: suber(files, { ...options, cased: true }) };
      expect.soft(ours, files.name).toMatchObject(answers[i]!);
    }
    return answers;
  }

  test("on the recorded cases", async () =>
    expectVectors(
      "suber",
      "subtitle-edit-rate",
      "subtitle-edit-rate 0.4.0",
      SUBTITLE_CASES,
      await compare(SUBTITLE_CASES),
    ));
  test("on clean files", () => compare(recordings(40, { sentences: 4, pauses: 1, mess: 0 })));
  test("on files with markup, overlaps and empty cues", () =>
    compare(recordings(35, { sentences: 4, pauses: 0.95, mess: 0.15 })));
  test("on long stretches with no gap", () =>
    compare([8, 12].flatMap((sentences) => recordings(1, { sentences, pauses: 0, mess: 0.05 }))));

  test("through the command line", async () => {
    const cases = recordings(1, { sentences: 10, pauses: 0.9, mess: 0.15 });
    for (const [i, { plain, cased }] of askSuber(cases).entries()) {
      expect(await commandScores(cases[i]!, ["suber", "suber-cased"]), cases[i]!.name).toEqual([
        plain.score,
        cased.score,
      ]);
    }
  });
});

describe("the limits have the counts of FBK's scorer", () => {
  function compare(cases: readonly SubtitleCase[], asShown: boolean) {
    const answers = askScorer(cases);
    for (const [i, { name, hypothesis, language }] of cases.entries()) {
      expect.soft(subtitleLimits(hypothesis, { targetLang: language, asShown }), name).toMatchObject(answers[i]!);
    }
    return answers;
  }

  test("on the recorded cases", () => {
    // The scorer fails on a file with no cue, and on a cue of no length.
    const cases = SUBTITLE_CASES.filter(({ name }) => name !== "no hypothesis" && name !== "only empty cues");
    expectVectors("subtitle-limits", "fbk", "FBK's subtitle_compliance_halfwidth.py 1.3", cases, compare(cases, false));
  });
  test("on clean files, by default", () => void compare(recordings(25, { sentences: 80, pauses: 0.8, mess: 0 }), true));
  test("on files with markup and empty cues, without asShown", () =>
    void compare(recordings(25, { sentences: 81, pauses: 0.8, mess: 0.25 }), false));

  test("through the command line", async () => {
    const cases = recordings(1, { sentences: 82, pauses: 0.8, mess: 0.25 });
    const metrics = ["subtitle-cps", "subtitle-cpl", "subtitle-lpb"];
    const flags = metrics.flatMap((id) => ["--set", `${id}.asShown=false`]);
    for (const [i, { cps, cpl, lpb }] of askScorer(cases).entries()) {
      expect(await commandScores(cases[i]!, metrics, flags), cases[i]!.name).toEqual([cps.score, cpl.score, lpb.score]);
    }
  });
});
