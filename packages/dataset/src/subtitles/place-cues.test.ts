import type { Cue } from "@openstbench/core";
import { expect, test } from "vitest";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { type Files, load } from "../../test/helpers.ts";
import { type DatasetInputs, loadSystems } from "../index.ts";
import { loadInputs } from "../internal.ts";

/** Each cue as `1-3 text`, in seconds. */
const srt = (...cues: string[]) =>
  cues.map((cue) => cue.replace(/^(\d)-(\d) /, "00:00:0$1,000 --> 00:00:0$2,000\n")).join("\n\n");

const REFERENCE = srt("1-2 Good day.", "3-5 It rains.", "8-9 Bye.");
const OUTPUT = srt("0-1 Good", "2-3 day. It", "4-6 rains\nhere.", "5-6 Oh.");

const textsOf = (cues: unknown[]) => (cues as (Cue[] | undefined)[]).map((own) => own?.flatMap(({ lines }) => lines));

const byTime = (files: Files, reference: string | undefined, ...outputs: string[]) =>
  load(
    files,
    (at): DatasetInputs => ({
      references: reference === undefined ? [] : [at(reference)],
      hypotheses: outputs.map((name) => ({ input: at(name) })),
      pairByTime: true,
    }),
  );

test("by time, each cue goes to the nearest sample, whose text it gives", async () => {
  const { column, samples, systems } = await byTime({ "r.srt": REFERENCE, "h.srt": OUTPUT }, "r.srt", "h.srt");
  expect(textsOf(column("hypothesisCues"))).toEqual([["Good", "day. It"], ["rains", "here.", "Oh."], []]);
  expect(column("hypothesis")).toEqual(["Good day. It", "rains here. Oh.", ""]);
  expect(systems[0]!.origins?.hypothesis).toContain("cut:time");
  const { hypothesis, reference } = samples[0]!.wholeSubtitles!;
  expect(samples.flatMap((it) => it.hypothesisCues!).map((cue) => hypothesis.indexOf(cue))).toEqual([0, 1, 2, 3]);
  expect(samples.flatMap((it) => it.referenceCues!).map((cue) => reference.indexOf(cue))).toEqual([0, 1, 2]);
});

test("with no reference, the first system's cues are the samples of all", async () => {
  const { column, samples } = await byTime({ "a.srt": REFERENCE, "b.srt": OUTPUT }, undefined, "a.srt", "b.srt");
  expect(textsOf(column("hypothesisCues", 0))).toEqual([["Good day."], ["It rains."], ["Bye."]]);
  expect(textsOf(column("hypothesisCues", 1)).flat()).toHaveLength(5);
  expect(samples[0]!.wholeSubtitles).toBeUndefined();
});

test("folders pair by recording, and an empty or absent file is no output", async () => {
  const one = srt("1-2 Yes.");
  const files = {
    "r/a.de.srt": one,
    "r/b.de.srt": one,
    "r/c.de.srt": one,
    "h/b.srt": srt("1-2 No.", "3-4 Never."),
    "h/c.srt": "",
  };
  const { column, warnings, systems } = await byTime(files, "r", "h");
  expect(textsOf(column("hypothesisCues"))).toEqual([undefined, ["No.", "Never."], undefined]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining('nothing for 2 of 3 recordings: "a", "c"') }]);
  expect([systems[0]!.resampleBy, column("tags")[1]]).toEqual(["recording", { recording: "b" }]);
  await expect(byTime({ ...files, "x/talk1.srt": one, "x/talk2.srt": one }, "r", "x")).rejects.toThrow(
    "found 2 files, but the test set has 3",
  );
});

test("beside texts that go by position, folders of other names give the cues no place, and say why", async () => {
  const one = srt("1-2 Yes.");
  const files = { "r/left.srt": one, "r/right.srt": one, "h/north.srt": one, "h/south.srt": one };
  const { samples } = await load(files, (at) => ({ references: [at("r")], hypotheses: [{ input: at("h") }] }));
  expect(samples[1]).toMatchObject({ hypothesis: "Yes.", tags: { recording: "right" } });
  expect(samples[1]!.absent?.hypothesisCues?.reason).toContain("none of its names");
});

test("cues are placed beside texts that are paired or cut as before", async () => {
  const root = folderWith({ "r.srt": REFERENCE, "h.srt": OUTPUT, "r.txt": "a\nb\nc\nd\n" });
  const hypotheses = [{ input: `${root}/h.srt` }];
  const cut = (await loadInputs({ references: [`${root}/r.srt`], hypotheses, resegmenter: "min-wer" })).systems[0]!;
  expect(cut.samples[0]!.hypothesis).toBe("Good day.");
  expect(cut.samples.map((it) => it.hypothesisCues!.length)).toEqual([2, 2, 0]);
  const lines = (await loadSystems({ references: [`${root}/r.txt`], hypotheses, pairByTime: true })).systems[0]!;
  expect(lines.samples.map((it) => it.hypothesisCues![0]!.lines.join(" "))).toEqual(
    lines.samples.map((it) => it.hypothesis),
  );
  await expect(loadSystems({ references: [`${root}/r.srt`], hypotheses })).rejects.toThrow("pairByTime: true");
});
