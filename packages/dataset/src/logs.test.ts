import { join } from "node:path";
import { formatLogLine, type LatencySettings, latency, parseLog } from "@openstbench/latency";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { LONG_TEXT_GRID } from "../../latency/test/text-grids.ts";
import { jsonLines } from "../../latency/test/traces.ts";
import { loadInputs, type ScoreInputs } from "./internal.ts";

/** Loads `inputs` with each `@name` as the path of that file. */
async function load(files: Record<string, string>, inputs: ScoreInputs) {
  const folder = folderWith(files);
  const resolved = JSON.parse(JSON.stringify(inputs), (_, value) =>
    value?.[0] === "@" ? join(folder, value.slice(1)) : value,
  );
  const { systems, warnings, latency: settings } = await loadInputs(resolved);
  const { samples } = systems[0]!;
  const scores = (settings?: LatencySettings) => latency(samples, settings);
  const texts = samples.map(({ hypothesis }) => hypothesis);
  return { folder, systems, samples, texts, scores, settings, codes: warnings.map(({ code }) => code) };
}

const line = (index: number, prediction: string, clip = `clip${index}.wav`) => ({
  index,
  prediction,
  reference: `ref ${prediction}`,
  source: [`/far/${clip}`],
  source_length: 1000,
  delays: prediction.split(" ").map(() => 1000),
});

describe("logs of single utterances", () => {
  const LOG = jsonLines(line(0, "eins"), line(1, "zwei"));

  test("a log alone is a test set and a system, named after its folder", async () => {
    const { systems, codes } = await load(
      { "wait3/instances.log": LOG },
      { logs: [{ input: "@wait3" }], targetLang: "de" },
    );
    const first = { id: "0", hypothesis: "eins", references: ["ref eins"], targetLang: "de" };
    expect(systems).toMatchObject([{ name: "wait3", samples: [first, { id: "1" }] }]);
    expect(systems[0]!.samples[0]).not.toHaveProperty("sourceAudio");
    expect(codes).toEqual([]);
  });

  test("several logs and a text are systems of one test set, with gaps where a run stopped", async () => {
    const files = { "a.log": jsonLines(line(1, "zwo")), "b.log": LOG, "offline.txt": "ein\nzwei\n" };
    const { systems, codes } = await load(files, {
      logs: [{ input: "@a.log" }, { input: "@b.log" }],
      hypotheses: [{ input: "@offline.txt" }],
    });
    expect(systems.map(({ name, samples }) => [name, ...samples.map(({ hypothesis }) => hypothesis)])).toEqual([
      ["offline", "ein", "zwei"],
      ["a", undefined, "zwo"],
      ["b", "eins", "zwei"],
    ]);
    expect(systems[0]!.samples[0]!.references).toEqual(["ref eins"]);
    expect(codes).toEqual(["unmatched-samples"]);
  });

  test.for([
    {
      how: "stopped at different samples",
      b: [line(0, "b0"), line(2, "b2")],
      paired: [
        ["a0", "a1", undefined],
        ["b0", undefined, "b2"],
      ],
    },
    {
      how: "ran in another order",
      b: [line(0, "b1", "clip1.wav"), line(1, "b0", "clip0.wav")],
      paired: [
        ["a0", "a1"],
        ["b0", "b1"],
      ],
    },
  ])("two logs that $how are paired sample by sample", async ({ b, paired }) => {
    const files = { "a.log": jsonLines(line(0, "a0"), line(1, "a1")), "b.log": jsonLines(...b) };
    const { systems } = await load(files, { logs: [{ input: "@a.log" }, { input: "@b.log" }] });
    expect(systems.map(({ samples }) => samples.map(({ hypothesis }) => hypothesis))).toEqual(paired);
  });

  test("given references win over the log's, with a warning if they seem to be others", async () => {
    const { samples, codes } = await load({ "a.log": LOG }, { logs: [{ input: "@a.log" }], references: [["x", "y"]] });
    expect(samples.map(({ references }) => references)).toEqual([["x"], ["y"]]);
    expect(codes).toEqual(["references-differ"]);
  });

  test.for([
    { how: "by clip name", ids: ["clip1", "clip0"], log: LOG, texts: ["zwei", "eins"] },
    { how: "by position, where ids count from 1", ids: ["1", "2"], log: LOG, texts: ["eins", "zwei"] },
    {
      how: "by position, where clips count from 0",
      ids: ["1", "2"],
      log: LOG.replaceAll("clip", ""),
      texts: ["eins", "zwei"],
    },
    {
      how: "by position, where clips count from 1",
      ids: ["0", "1"],
      log: jsonLines(line(0, "eins", "1.wav"), line(1, "zwei", "2.wav")),
      texts: ["eins", "zwei"],
    },
  ])("a log meets a manifest $how", async ({ ids, log, texts }) => {
    const files = { "a.log": log, "set.csv": `id,source\n${ids.map((id) => `${id},text`).join("\n")}` };
    expect((await load(files, { manifest: "@set.csv", logs: [{ input: "@a.log" }] })).texts).toEqual(texts);
  });

  const SET = "id,source\ntalk_0,a\ntalk_1,b\n";

  test.for<[string, Record<string, string>, ScoreInputs]>([
    ["a manifest's ids", { "set.csv": SET }, { manifest: "@set.csv" }],
    ["the source clips", { "in/x.wav": "", "in/y.wav": "" }, { sourceAudio: "@in" }],
    [
      "another log",
      { "b.log": jsonLines(line(0, "un", "x.wav"), line(1, "deux", "y.wav")) },
      { logs: [{ input: "@b.log" }] },
    ],
  ])("a log that shares no name with %s is refused, unless order is asked for", async ([, files, more]) => {
    const inputs = { ...more, logs: [{ input: "@a.log" }, ...(more.logs ?? [])] };
    await expect(load({ ...files, "a.log": LOG }, inputs)).rejects.toThrow("none of its names");
    const { texts, codes } = await load({ ...files, "a.log": LOG }, { ...inputs, pairInOrder: true });
    expect([texts, codes]).toEqual([["eins", "zwei"], expect.arrayContaining(["paired-by-position"])]);
  });

  test.for([
    { how: "its clips, spelt otherwise", set: "name,source\nCLIP01,a\nCLIP00,b\n", codes: [] },
    { how: "its references", set: "id,reference\nx,ref zwei\ny,ref eins\n", codes: ["paired-by-name"] },
  ])("a log is paired by $how", async ({ set, codes }) => {
    const loaded = await load({ "a.log": LOG, "set.csv": set }, { manifest: "@set.csv", logs: [{ input: "@a.log" }] });
    expect(loaded).toMatchObject({ texts: ["zwei", "eins"], codes });
  });

  test.for<[string, number[][], ScoreInputs, string[]]>([
    ["alone", [[0, 3]], {}, ["gaps-in-log"]],
    ["that starts late", [[500, 501]], {}, ["gaps-in-log"]],
    ["beside as many lines", [[0, 3]], { source: ["a", "b"] }, ["gaps-in-log"]],
    ["beside all lines", [[0, 2]], { source: ["a", "b", "c"] }, ["unmatched-samples"]],
    [
      "beside its other half",
      [
        [0, 2],
        [1, 3],
      ],
      {},
      ["unmatched-samples", "unmatched-samples"],
    ],
  ])("gaps in a log %s are reported", async ([, logs, more, codes]) => {
    const files = logs.map((indexes, at) => [
      `${at}.log`,
      jsonLines(...indexes.map((index) => line(index, `w${index}`))),
    ]);
    const loaded = await load(Object.fromEntries(files), {
      ...more,
      logs: files.map(([name]) => ({ input: `@${name}` })),
    });
    expect(loaded.codes).toEqual(codes);
  });

  test("a log's text gets the checks that a text file gets", async () => {
    const { codes } = await load({ "a.log": LOG }, { logs: [{ input: "@a.log" }], source: ["eins", "zwei"] });
    expect(codes).toEqual(["hypothesis-is-source"]);
  });

  test("an empty list of references is not replaced by the log's", async () => {
    await expect(load({ "a.log": LOG }, { logs: [{ input: "@a.log" }], references: [[]] })).rejects.toThrow("have 0");
  });

  test("a log that is longer than the test set is refused", async () => {
    await expect(load({ "a.log": LOG }, { logs: [{ input: "@a.log" }], references: [["x"]] })).rejects.toThrow(
      "found 2 samples",
    );
  });

  test("logs on different clocks draw a warning", async () => {
    const timed = jsonLines({ ...line(0, "eins"), elapsed: [1100] });
    const entry = parseLog(timed).entries[0]!;
    const files = { "a.log": timed, "b.log": formatLogLine({ ...entry, trace: { ...entry.trace!, clock: "wall" } }) };
    expect((await load(files, { logs: [{ input: "@a.log" }, { input: "@b.log" }] })).codes).toEqual(["mixed-clocks"]);
  });

  test("our own log gives the unit that it was recorded with, unless another is asked for", async () => {
    const entry = { ...parseLog(LOG).entries[0]!, targetLang: "de" };
    const files = {
      "char.log": formatLogLine(entry, { unit: "char" }),
      "usual.log": formatLogLine(entry, { unit: "word" }),
      "word.log": formatLogLine({ ...entry, targetLang: "zh" }, { unit: "word" }),
    };
    const unitOf = async (names: string[], more: ScoreInputs = {}) =>
      (await load(files, { logs: names.map((name) => ({ input: `@${name}.log` })), ...more })).settings?.unit;
    expect(await unitOf(["char", "usual"])).toBe("char");
    expect(await unitOf(["usual"])).toBeUndefined();
    expect(await unitOf(["char"], { latencyUnit: "auto" })).toBe("auto");
    await expect(unitOf(["char", "word"])).rejects.toThrow("recorded in different units");
  });

  test("speech is found beside a moved log, and takes its transcript and its TextGrids", async () => {
    const speech = (index: number) => ({
      ...line(index, `/far/wavs/${index}_pred.wav`),
      durations: [1000],
      intervals: [],
    });
    const files = {
      "run/instances.log": jsonLines(speech(0), speech(1)),
      "run/wavs/0_pred.wav": "",
      "align/0_pred.TextGrid": LONG_TEXT_GRID,
    };
    const inputs = {
      logs: [{ input: "@run" }],
      asrTexts: [{ input: ["hallo", "du"] }],
      textGrids: [{ input: "@align" }],
    };
    const { folder, systems, samples, scores, codes } = await load(files, inputs);
    expect(systems).toHaveLength(1);
    expect(samples[0]).toMatchObject({ targetAudio: join(folder, "run/wavs/0_pred.wav"), asrText: "hallo" });
    expect(scores()["start-offset-speech-align"]).toMatchObject({ score: 1500, skipped: { "no-words": 1 } });
    expect(codes).toEqual(["log-audio-not-found", "unmatched-samples"]);
  });
});

describe("long recordings", () => {
  const TALK = {
    prediction: "the cats sleep . well dogs bark .",
    delays: [1000, 1000, 2000, 3000, 3000, 4000, 4000, 5000],
    // 100 ms of computation at each of the five emissions, added up as SimulEval does.
    elapsed: [1100, 1100, 2200, 3300, 3300, 4400, 4400, 5500],
    source: ["/far/talk.1.wav"],
    source_length: 5000,
  };
  const SPANS = "- {duration: 2.0, offset: 0, wav: talk.1.wav}\n- {duration: 2.0, offset: 2.5, wav: talk.1.wav}\n";
  const FILES = { "a.log": jsonLines(TALK), "set.yaml": SPANS, "ref.txt": "the cat sleeps .\ndogs bark loudly .\n" };
  const TWO = {
    ...FILES,
    "set.yaml": `${SPANS}- {duration: 1, offset: 0, wav: b.wav}`,
    "ref.txt": `${FILES["ref.txt"]}thank you`,
  };
  const SET = { segments: "@set.yaml", references: ["@ref.txt"] };
  const INPUTS = { ...SET, logs: [{ input: "@a.log" }] };
  const SOFT = ["the cats sleep .", "well dogs bark ."];
  const MIN_WER = ["the cats sleep . well", "dogs bark ."];

  test.for([
    { resegmenter: undefined, expected: SOFT },
    { resegmenter: "min-wer", expected: MIN_WER },
  ] as const)(
    "each latency metric has its own cut, and quality has $resegmenter",
    async ({ resegmenter, expected }) => {
      const { texts, samples, scores } = await load(FILES, { ...INPUTS, resegmenter });
      expect(texts).toEqual(expected);
      expect(scores()["stream-laal"]!.score).toBeCloseTo(1133.333, 3);
      expect(scores()["long-yaal"]!.score).toBeCloseTo(833.333, 3);
      expect(scores({ repairElapsed: true })["long-yaal-ca"]!.score).toBeCloseTo(933.333, 3);
      expect(samples[1]!.tags).toEqual({ recording: "talk.1" });
      expect(JSON.parse(JSON.stringify(samples))).toEqual(samples);
    },
  );

  test("StreamLAAL refuses a cut other than the one that its signature names", async () => {
    const { scores } = await load(FILES, { ...INPUTS, mweralign: "1.0.1" });
    expect(scores({ mweralign: "1.0.1" })["stream-laal"]!.scored).toBe(2);
    expect(scores()["stream-laal"]).toMatchObject({ score: null, skipped: { "other-cut": 2 } });
  });

  test("a simulstream step is split between sentences, and totals survive the cut", async () => {
    const step = (seconds: number, words: string, deleted: string[] = []) => ({
      id: 0,
      total_audio_processed: seconds,
      computation_time: 0.5,
      generated_tokens: words.split(" "),
      deleted_tokens: deleted,
    });
    const steps = [step(3, "the cat sleeps . dogs sing"), step(5, "bark .", ["sing"])];
    const { texts, scores } = await load(
      { ...FILES, "a.log": jsonLines({ id: 0, metadata: { wav_name: "talk.1.wav" } }, ...steps) },
      INPUTS,
    );
    expect(texts).toEqual(["the cat sleeps .", "dogs bark ."]);
    expect(scores()).toMatchObject({ erasure: { score: 1 / 7 }, "compute-rtf": { score: 0.2 } });
    expect(scores()["long-laal"]!.score).toBe((3000 + (500 + 2000) / 2) / 2);
  });

  test("the sentences of a recording that the log lacks have no output", async () => {
    const { texts, codes } = await load(TWO, INPUTS);
    expect(texts).toEqual([...SOFT, undefined]);
    expect(codes).toContain("unmatched-samples");
  });

  test.for([
    { how: "a line for each recording", input: [TALK.prediction, "thanks"], origin: "cut:min-wer" },
    { how: "recordings as ids", input: { "b.wav": "thanks", "talk.1.wav": TALK.prediction }, origin: "cut:min-wer" },
    {
      how: "lines of its own",
      input: ["the cats", "sleep .", "well dogs", "bark . thanks"],
      code: "no-recording-boundaries",
      origin: "cut:min-wer|across-recordings:yes",
    },
    { how: "a line for each sentence", input: [...MIN_WER, "thanks"], code: "already-segmented" },
  ])("an offline system's text may have $how", async ({ input, code, origin }) => {
    const { texts, codes, systems } = await load(TWO, { ...SET, hypotheses: [{ input } as { input: string[] }] });
    expect(texts.join(" ")).toBe(`${TALK.prediction} thanks`);
    expect(texts[0]).toBe(MIN_WER[0]);
    if (code) expect(codes).toContain(code);
    expect(systems[0]!.origins?.hypothesis).toBe(origin && `resegment|${origin}|rev:1`);
  });

  const cue = (from: string, to: string, text: string) => `00:00:0${from} --> 00:00:0${to}\n${text}\n\n`;
  const SUBTITLES = cue("0,000", "2,000", "the cat sleeps .") + cue("2,500", "4,500", "dogs bark\nloudly .");

  test.for<ScoreInputs>([
    { segments: "@talk.1.en.srt", references: ["@ref.txt"] },
    { segments: "@talk.1.en.srt", references: ["@talk.1.en.srt"] },
    { resegmenter: "soft", references: ["@talk.1.en.srt"] },
  ])("the times of subtitles are a segmentation: %j", async (set) => {
    const { texts, scores, codes } = await load(
      { ...FILES, "talk.1.en.srt": SUBTITLES },
      { ...set, logs: INPUTS.logs },
    );
    expect([texts, codes.filter((code) => code !== "tokenised-text")]).toEqual([SOFT, []]);
    expect(scores()["long-yaal"]!.score).toBeCloseTo(833.333, 3);
  });

  const words = (recording: string, text: string) =>
    text
      .split(" ")
      .map((word, at) => `${recording} 1 ${at}.0 0.5 ${word}\n`)
      .join("");
  const doc = (id: string, ...texts: string[]) =>
    `<doc docid="${id}">${texts.map((text) => `<seg>${text}</seg>`).join("")}</doc>`;

  test.for<[string, Record<string, string>]>([
    ["h.ctm", { "h.ctm": words("b", "thanks") + words("talk.1", TALK.prediction) }],
    [
      "h.xml",
      { "h.xml": `<tstset>${doc("b", "thanks")}${doc("talk.1", "the cats", "sleep . well", "dogs bark .")}</tstset>` },
    ],
    [
      "h",
      {
        "h/b.srt": cue("0,0", "1,0", "thanks"),
        "h/talk.1.en.srt": cue("0,0", "1,0", "the cats") + cue("1,0", "2,0", "sleep . well dogs bark ."),
      },
    ],
    ["h.csv", { "h.csv": `audio,hyp\nb.wav,thanks\ntalk.1.wav,${TALK.prediction}` }],
  ])("%s is cut recording by recording, of a segmentation or of the references' documents", async ([name, files]) => {
    const xml = `<refset>${doc("talk.1", "the cat sleeps .", "dogs bark loudly .")}${doc("b", "thank you")}</refset>`;
    for (const set of [SET, { references: ["@ref.xml"], resegmenter: "min-wer" } as const]) {
      const { texts, codes } = await load(
        { ...TWO, ...files, "ref.xml": xml },
        { ...set, hypotheses: [{ input: `@${name}` }] },
      );
      expect([texts, codes.filter((code) => code !== "tokenised-text")]).toEqual([[...MIN_WER, "thanks"], []]);
    }
  });

  test("a text with the sentences' ids is put in their order", async () => {
    const references = [{ s_a: "the cat sleeps", s_b: "dogs bark", s_c: "thank you" }];
    const { texts } = await load(TWO, {
      ...SET,
      references,
      hypotheses: [{ input: { s_c: "z", s_a: "x", s_b: "y" } }],
    });
    expect(texts).toEqual(["x", "y", "z"]);
  });

  test("a table's transcript is not taken from its hypothesis", async () => {
    const files = { ...FILES, "out.csv": `hypothesis,asr_text\nother words,${TALK.prediction}` };
    const { samples } = await load(files, { ...SET, asrTexts: [{ input: "@out.csv" }] });
    expect(samples.map(({ asrText }) => asrText)).toEqual(MIN_WER);
  });

  test("a log of other recordings is refused", async () => {
    const files = { ...TWO, "a.log": jsonLines({ ...TALK, source: ["x.wav"] }, { ...TALK, source: ["y.wav"] }) };
    await expect(load(files, INPUTS)).rejects.toThrow("none of its names");
  });

  test("a resegmenter alone cuts a text as one recording", async () => {
    const inputs = {
      references: ["@ref.txt"],
      hypotheses: [{ input: [TALK.prediction] }],
      resegmenter: "soft",
    } as const;
    expect((await load(FILES, inputs)).texts).toEqual(SOFT);
  });

  test.for<[string, Record<string, string>, ScoreInputs]>([
    ["needs the reference sentences", FILES, { ...INPUTS, references: [] }],
    ["found 2 sentences, but there are 3 references", { ...FILES, "ref.txt": TWO["ref.txt"] }, INPUTS],
    ["needs the times of its sentences", FILES, { ...INPUTS, segments: undefined, resegmenter: "soft" }],
    ["the segmentation has no times", { ...FILES, "set.yaml": "docid=0,segid=0\ndocid=0,segid=1" }, INPUTS],
    ["none of its 2 outputs is for a recording", { ...FILES, "a.log": jsonLines(line(0, "a"), line(1, "b")) }, INPUTS],
    ["there is no output to cut", FILES, SET],
  ])("refuses: %s", async ([message, files, inputs]) => {
    await expect(load(files, inputs)).rejects.toThrow(message);
  });
});
