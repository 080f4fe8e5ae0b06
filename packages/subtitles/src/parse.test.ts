import { expect, test } from "vitest";
import { parseSubtitles } from "./index.ts";

const TIMES = { startMs: 1000, endMs: 3500 };

test.for(["\n", "\r\n", "\r"])("a file as it is read from disk, with %j and a byte-order mark", (end) => {
  const text = ["\uFEFF1", "00:00:01,000 --> 00:00:03,500", "It rains.", "Yes.", ""].join(end);
  expect(parseSubtitles(text)).toEqual([{ ...TIMES, lines: ["It rains.", "Yes."] }]);
});

test("SubRip's markup is kept beside the lines as shown, and WebVTT's is not", () => {
  expect(parseSubtitles("1\n00:00:01,000 --> 00:00:03,500\n{\\an8}\n<i>Rain</i>")).toEqual([
    { ...TIMES, lines: ["Rain"], markedUp: ["{\\an8}", "<i>Rain</i>"] },
  ]);
  expect(parseSubtitles("\uFEFF\nWEBVTT\n\n00:01.000 --> 00:03.500\n<v Ann>Q&amp;A")).toEqual([
    { ...TIMES, lines: ["Q&A"] },
  ]);
});

test("an empty text has no cues, and a path or a damaged cue is refused", () => {
  expect([parseSubtitles(" \n"), parseSubtitles("WEBVTT\n")]).toEqual([[], []]);
  expect(() => parseSubtitles("talk.srt")).toThrow("Give the file's content");
  expect(() => parseSubtitles("1\n00:00:05,000 --> 00:00:03,000\na", { file: "a.srt" })).toThrow(
    "a.srt:2: this cue ends",
  );
});
