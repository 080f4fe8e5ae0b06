import { InputError } from "@openstbench/core";
import { describe, expect, test } from "vitest";
import { jsonLines, scoreOf } from "../../test/traces.ts";
import { textOutputOf } from "../text-output.ts";
import { type LogEntry, sampleOfLogEntry } from "./entry.ts";
import { formatLogLine } from "./own.ts";
import { type ParseLogOptions, parseLog } from "./parse-log.ts";

const LINE = {
  index: 0,
  prediction: "Guten Morgen",
  delays: [500, 1000],
  elapsed: [600, 1200],
  reference: "Guten Tag",
  source: ["/data/a.wav", "samplerate: 16000 Hz"],
  source_length: 1000,
};

const first = (text: string, options?: ParseLogOptions) => parseLog(text, options).entries[0]!;
const codesOf = (text: string) => parseLog(text).warnings.map(({ code }) => code);
const failure = (text: string) => () => parseLog(text, { file: "run.log" });

describe("SimulEval", () => {
  test("a line of text output", () => {
    const output = {
      kind: "text",
      texts: ["Guten", " Morgen"],
      delays: [500, 1000],
      elapsedMs: [600, 1200],
      loggedUnit: "word",
    };
    expect(parseLog(jsonLines(LINE))).toEqual({
      format: "simuleval",
      warnings: [],
      entries: [
        {
          index: 0,
          id: "0",
          sourceAudio: "/data/a.wav",
          reference: "Guten Tag",
          hypothesis: "Guten Morgen",
          trace: { sourceType: "speech", sourceLength: 1000, clock: "cumulative", output },
        },
      ],
    });
  });

  test("speech output, whose clip holds its gaps", () => {
    const line = {
      ...LINE,
      prediction: "/out/wavs/0_pred.wav",
      elapsed: [],
      durations: [300, 200],
      intervals: [[500, 300]],
    };
    expect(first(jsonLines(line))).toMatchObject({
      targetAudio: "/out/wavs/0_pred.wav",
      trace: { output: { kind: "speech", durationsMs: [300, 200], gapsInAudio: true } },
    });
    expect(first(jsonLines(line)).trace).not.toHaveProperty("clock");
    expect(first(jsonLines({ ...line, delays: [], durations: [], intervals: [] }))).not.toHaveProperty("targetAudio");
  });

  test("text input", () => {
    const entry = first(
      jsonLines({ ...LINE, source: "good morning", source_length: 2, delays: [1, 2], elapsed: [0, 0] }),
    );
    expect(entry).toMatchObject({ source: "good morning", trace: { sourceType: "text", sourceLength: 2 } });
  });

  test("an old log keeps its </s> unless asked", () => {
    const text = jsonLines({ ...LINE, prediction: "Morgen </s>", metric: { latency: { AL: 1 } } });
    expect(first(text).hypothesis).toBe("Morgen </s>");
    expect(codesOf(text)).toEqual(["end-of-sentence-marker"]);
    expect(first(text, { stripEos: true })).toMatchObject({
      hypothesis: "Morgen",
      trace: { output: { delays: [500] } },
    });
  });

  test.for([
    { how: "characters", prediction: "你好", delays: [500, 1000] },
    { how: "characters and spaces", prediction: "你 好 ", delays: [500, 700, 1000, 1000] },
  ])("a log that times $how", ({ prediction, delays }) => {
    const sample = sampleOfLogEntry(
      first(jsonLines({ ...LINE, prediction, delays, elapsed: null, reference: "你好" })),
    );
    expect(sample.trace?.output).toMatchObject({ loggedUnit: "char", delays: [500, 1000] });
    expect(scoreOf("al", sample).score).toBe(500);
    expect(scoreOf("al", sample, { targetLang: "de" }).skipped).toEqual({ "timed-by-character": 1 });
  });

  test("a log that times subwords", () => {
    const text = jsonLines({ ...LINE, prediction: "Morgen", prediction_spm: ["▁Mor", "gen"] });
    expect(scoreOf("start-offset", sampleOfLogEntry(first(text))).score).toBe(1000);
    expect(codesOf(text)).toEqual(["subword-log"]);
  });

  test("OpenSTBench's summary is on the wall clock, and has no source length", () => {
    const line = { ...LINE, source_length: undefined, durations: [], prediction_text_source: "none" };
    const sample = sampleOfLogEntry(first(jsonLines(line)));
    expect(sample.trace?.clock).toBe("wall");
    expect(scoreOf("atd", sample).score).toBe(350);
    expect(scoreOf("al", sample).skipped).toEqual({ "no-source-length": 1 });
  });

  test("times that cannot be ms draw a warning", () => {
    expect(codesOf(jsonLines({ ...LINE, delays: [0.5, 1] }))).toEqual(["times-look-like-seconds"]);
    expect(codesOf(jsonLines({ ...LINE, delays: [500, 3000], source_length: 3 }))).toEqual(["delays-past-source"]);
  });

  const second = { ...LINE, index: 1 };

  test.for([
    ["a byte-order mark, CRLF and blank lines", `\ufeff${JSON.stringify(LINE)}\r\n\r\n${JSON.stringify(second)}`],
    ["a comment, a fence and commas", `\`\`\`json\n# run 3\n${jsonLines(LINE, second).replaceAll("\n", ",\n")}\`\`\``],
    ["another order", jsonLines(second, LINE)],
    ["a JSON list", JSON.stringify([LINE, second], null, 2)],
    ["objects as jq prints them", [LINE, second].map((line) => JSON.stringify(line, null, 2)).join("\n")],
    ["Python's NaN", jsonLines({ ...LINE, metric: "?" }, second).replace('"?"', '{"AL": NaN, "AP": -Infinity}')],
    ["numbers in quotes", jsonLines({ ...LINE, delays: ["500", "1000.0"] }, second)],
  ])("%s changes nothing", ([, text]) => expect(parseLog(text!)).toEqual(parseLog(jsonLines(LINE, second))));

  test.for([
    ["not json", "this line is not a JSON object"],
    ['{"index": 1, "predi', "this line is not a JSON object"],
    [{ ...second, delays: [500] }, "instance 1 has 1 times for 2 words"],
    [{ ...second, prediction: "ab" }, "instance 1 has 2 times for 1 words"],
    [{ ...second, elapsed: [1] }, '"elapsed" has 1 times for 2 delays'],
    [{ ...second, delays: [500, null] }, '"delays" holds null'],
    [{ ...second, delays: [500, 1e300] }, '"delays" holds 1e+300'],
    [{ ...second, source_length: "1,5" }, '"source_length" holds "1,5"'],
    [{ ...second, prediction: undefined }, '"prediction" is missing'],
    [LINE, "instance 0 is also on line 1"],
  ])("a malformed line is named: %j", ([line, problem]) => {
    const text = jsonLines(LINE) + (typeof line === "string" ? line : JSON.stringify(line));
    expect(failure(text)).toThrow(`run.log:2: ${problem}`);
  });

  test.for(["", "\n", '{"a": 1}', '{"model_loading_time": 2}', "Guten Morgen"])("%j is no log", (text) => {
    expect(failure(text)).toThrow(InputError);
  });
});

describe("simulstream", () => {
  const start = (id: number, name: string) => ({ id, metadata: { wav_name: `/data/${name}.wav` } });
  const step = (id: number, seconds: number, generated: string[], deleted: string[] = []) => ({
    id,
    total_audio_processed: seconds,
    computation_time: 0.25,
    generated_tokens: generated,
    deleted_tokens: deleted,
  });

  test("streams interleave, revise their text and use an id again", () => {
    const { format, entries } = parseLog(
      jsonLines(
        ...[
          { model_loading_time: 3 },
          start(0, "a.1"),
          start(1, "b"),
          step(0, 1, ["▁the", "▁cat"]),
          step(1, 1, ["▁no"]),
        ],
        ...[step(0, 2, ["▁cat", "s", "▁sleep"], ["▁cat"]), step(0, 3, []), start(0, "c"), step(0, 1, ["▁yes"])],
      ),
    );
    expect(format).toBe("simulstream");
    expect(entries.map(({ id, hypothesis }) => [id, hypothesis])).toEqual([
      ["a.1", "the cats sleep"],
      ["b", "no"],
      ["c", "yes"],
    ]);
    expect(entries[0]!.trace).toEqual({
      sourceType: "speech",
      sourceLength: 3000,
      clock: "step",
      computeMs: 750,
      erasures: [{ text: " cat", delay: 2000 }],
      output: { kind: "text", texts: [" the", " cats sleep"], delays: [1000, 2000], elapsedMs: [1250, 2250] },
    });
  });

  test("the joining of plain tokens is guessed aloud, or given", () => {
    const log = (...tokens: string[]) => jsonLines(start(0, "a"), step(0, 1, tokens));
    expect([first(log("good", "day")).hypothesis, first(log("你", "好")).hypothesis]).toEqual(["good day", "你好"]);
    expect(codesOf(log("good"))).toEqual(["guessed-token-join"]);
    expect(first(log("今天", "下雨"), { tokenJoin: "none" }).hypothesis).toBe("今天下雨");
  });

  test("deleting what was not written is named", () => {
    expect(failure(jsonLines(start(0, "a"), step(0, 1, ["a"]), step(0, 2, [], ["b"])))).toThrow(
      'run.log:3: the deleted token "b"',
    );
  });
});

test("OmniSTEval's resegmented file gives the long forms, and skips its empty sentences", () => {
  const sentence = {
    index: 0,
    docid: 0,
    segid: 0,
    prediction: "",
    reference: "dogs bark loudly .",
    source_length: 2000,
  };
  const timed = {
    index: 1,
    prediction: "well dogs bark .",
    emission_cu: [500, 1500, 1500, 2500],
    time_to_recording_end: 2000,
  };
  const samples = parseLog(jsonLines(sentence, { ...sentence, ...timed })).entries.map(sampleOfLogEntry);
  expect(scoreOf("long-yaal", samples)).toMatchObject({ score: 2000 / 3, skipped: { "empty-output": 1 } });
  expect(scoreOf("stream-laal", samples).skipped).toEqual({ "other-cut": 2 });
  expect(scoreOf("al", samples).skipped).toEqual({ "long-form": 2 });
});

describe("our own log", () => {
  const revised = textOutputOf([
    { text: "今天 下雪", delay: 500, elapsedMs: 520 },
    { deleted: "雪", text: "雨", delay: 1000, elapsedMs: 1100 },
  ]);
  const text: LogEntry = {
    index: 0,
    id: "a",
    sourceAudio: "a.wav",
    reference: "今天下雨",
    hypothesis: "今天 下雨",
    targetLang: "zh",
    trace: {
      sourceType: "speech",
      sourceLength: 1000,
      clock: "wall",
      wallMs: 1100,
      computeMs: 90,
      modelMs: 80,
      ...revised,
    },
  };
  const speech: LogEntry = {
    index: 1,
    id: "b",
    source: "hello you",
    hypothesis: "hallo",
    targetAudio: "wavs/1_pred.wav",
    trace: { sourceType: "text", sourceLength: 2, output: { kind: "speech", delays: [1, 2], durationsMs: [600, 400] } },
  };
  const failed: LogEntry = { index: 2, id: "c", failure: { skipped: "timed-out", reason: "no answer" } };
  const logOf = (...entries: LogEntry[]) => entries.map((entry) => formatLogLine(entry)).join("\n");

  test("is read back whole", () => {
    expect(parseLog(logOf(failed, text, speech))).toEqual({
      format: "openstbench",
      entries: [text, speech, failed],
      warnings: [],
    });
    expect(scoreOf("atd", sampleOfLogEntry(failed)).skipped).toEqual({ "timed-out": 1 });
  });

  test("has SimulEval's keys, in the language's unit", () => {
    expect(JSON.parse(formatLogLine(text))).toMatchObject({ delays: [500, 500, 500, 1000], prediction_length: 4 });
    expect(JSON.parse(formatLogLine(text, { unit: "word" }))).toMatchObject({
      delays: [500, 1000],
      elapsed: [520, 1100],
    });
    expect(JSON.parse(formatLogLine(speech))).toMatchObject({
      intervals: [
        [1, 600],
        [601, 400],
      ],
      prediction_length: 1,
    });
  });

  test("a later try replaces an earlier one, and an unfinished last line is left out", () => {
    const parsed = parseLog(logOf({ ...failed, index: 0, id: "a" }, text, speech).slice(0, -20));
    expect(parsed).toMatchObject({ entries: [text], warnings: [{ code: "unfinished-log" }] });
  });

  test("a newer format, or an edit that would be ignored, is refused", () => {
    expect(failure(logOf(text).replace('"format":1', '"format":2'))).toThrow("log format 2");
    expect(failure(logOf(text).replace("今天 下雨", "明天 下雨"))).toThrow("do not agree");
  });
});
