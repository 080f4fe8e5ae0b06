import { expect, test } from "vitest";
import { fileWith, load } from "../../test/helpers.ts";
import { readTexts } from "../index.ts";

const time = (at: number) => `00:00:0${at},000 --> 00:00:0${at},900`;
const srt = (...texts: string[]) => texts.map((text, at) => `${at + 1}\n${time(at)}\n${text}\n`).join("\n");

test.for<[string, string, string[]]>([
  ["lines", srt("It\nrains.", "- Yes.\n- No."), ["It rains.", "- Yes. - No."]],
  ["numbers as text", srt("42", "In\n1999"), ["42", "In 1999"]],
  ["an empty cue", srt("a", "", "c"), ["a", "", "c"]],
  ["a blank line in a cue", srt("a\n\nb", "c"), ["a b", "c"]],
  ["no blank line between cues", srt("a", "b").replaceAll("\n\n", "\n"), ["a", "b"]],
  ["no numbers, short times and a position", "0:01.5 --> 0:02.25 X1:40\na\n\n0:03.0-->0:04.0\nb", ["a", "b"]],
  ["styles", srt('{\\an8}<font color="red"><i>It</i> <unk></font> &amp; 1 < 2'), ["It <unk> &amp; 1 < 2"]],
  ["Chinese and Korean lines", srt("今天，\n下雨", "오늘\n비", "用\niPhone"), ["今天，下雨", "오늘 비", "用 iPhone"]],
  ["the breaks of other formats", srt("It\\Nrains.", "It<br/>pours."), ["It rains.", "It pours."]],
  ["an arrow in the text", srt("a --> b"), ["a --> b"]],
  [
    "WebVTT",
    "WEBVTT - a talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE one\ntwo\n\nfirst cue\n00:01.000 --> 00:02.000 align:start\n" +
      "<v.loud Ann>Q&amp;A<00:01.500><c> now</c>\n\nNOTE three\n\n00:03.000 --> 00:04.000\n \n<ruby>雨<rt>あめ</rt></ruby>\n",
    ["Q&A now", "雨"],
  ],
])("%s", async ([, content, texts]) => {
  expect(await readTexts(fileWith("a.srt", content))).toEqual(texts);
  expect(await readTexts(fileWith("a.txt", content.replaceAll("\n", "\r\n")))).toEqual(texts);
});

test.for([
  [srt("a", "b", "c").replace("01,000 -->", "01,000 ->"), "a.srt:6: cannot read the times"],
  [srt("a", "b").replace("01,900", "00,900"), "a.srt:6: this cue ends before it starts"],
  [`${srt("a")}\n2\n`, 'a.srt:5: "2" belongs to no cue'],
  [`${srt("a")}\n2\nb\n`, 'a.srt:5: "2" belongs to no cue'],
  [`Title\n\n${srt("a")}`, 'a.srt:1: "Title" belongs to no cue'],
  ["WEBVTT\n\n00:01.000 --> 00:02.000\na\n\nb\n", 'a.srt:6: "b" belongs to no cue'],
  ["WEBVTT\n", "found no samples"],
])("%j is refused", async ([content, message]) => {
  await expect(readTexts(fileWith("a.srt", content!))).rejects.toThrow(message);
});

const against = (hypothesis: string) =>
  load({ "r.srt": srt("a", "b", "c"), "h.srt": hypothesis }, (at) => ({
    references: [at("r.srt")],
    hypotheses: [{ input: at("h.srt") }],
  }));

test("cues with the references' times pair by them", async () => {
  const { column, codes } = await against(`1\n${time(0)}\nx\n\n2\n${time(2)}\nz\n`);
  expect([column("hypothesis"), codes]).toEqual([["x", undefined, "z"], ["unmatched-samples"]]);
});

test("cues that are divided otherwise are refused, with the option that cuts them", async () => {
  await expect(against(srt("x", "y").replace("01,900", "02,900"))).rejects.toThrow(
    /found 2 samples.*\n.*resegmenter: "min-wer"/,
  );
});

test("scrolling captions are named", async () => {
  const { codes } = await load({ "a.srt": srt("a", "a\nb", "b\nc", "c\nd") }, (at) => ({ references: [at("a.srt")] }));
  expect(codes).toEqual(["markup-in-text"]);
});
