import { join } from "node:path";
import type { Sample } from "@openstbench/core";
import { expect, test } from "vitest";
import { resultOfCli, runCli } from "../../../../tooling/testing/cli.ts";
import { folderWith } from "../../../../tooling/testing/folders.ts";
import { selectMetrics } from "../catalogue/select.ts";
import { readRun, score } from "../index.ts";

const SUBTITLES = {
  "ref.srt": "1\n00:00:01,000 --> 00:00:03,000\nHello, world.\nHow are you?\n",
  "split.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\nHello, world.\n\n00:02.000 --> 00:03.000\nHow are you?\n",
  "late.srt": "1\n00:00:03,000 --> 00:00:05,000\nHello, world.\nHow are you?\n",
};

test("subtitles that are divided otherwise get subtitle-edit-rate's scores, alone or beside a cut for BLEU", async () => {
  const cwd = folderWith(SUBTITLES);
  const inputs = ["score", "--reference", "ref.srt", "--hypothesis", "split.vtt", "--hypothesis", "late.srt"];
  const valuesWith = async (...flags: string[]) =>
    (await resultOfCli([...inputs, ...flags], { cwd })).systems.map(({ scores }) =>
      Object.values(scores).map(({ value }) => value),
    );
  expect(await valuesWith("--metrics", "suber,suber-cased", "--out", "run")).toEqual([
    [14.286, 10],
    [200, 200],
  ]);
  expect(await valuesWith("--metrics", "suber,ter", "--resegmenter", "min-wer")).toEqual([
    [14.286, 0],
    [200, 0],
  ]);
  const [stored] = (await readRun(join(cwd, "run"))).samples;
  expect(Object.keys(stored!).filter((key) => /cues|subtitles/.test(key))).toEqual([
    "hypothesis_cues",
    "reference_cues",
  ]);
  const refused = await runCli([...inputs, "--metrics", "suber,ter"], { cwd });
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("--resegmenter min-wer")]);
});

test("stored runs are compared on one reference's times, which BLEU does not mind", async () => {
  const cwd = folderWith(SUBTITLES);
  const store = (out: string, ...flags: string[]) => resultOfCli(["score", ...flags, "--out", out], { cwd });
  const both = ["--hypothesis", "ref.srt", "--metrics", "suber,chrf"];
  await store("early", "--reference", "ref.srt", ...both);
  await store("late", "--reference", "late.srt", ...both);
  await store("one", "--hypothesis", "ref.srt", "--metrics", "subtitle-lpb");
  await store("two", "--hypothesis", "split.vtt", "--metrics", "subtitle-lpb");
  const compare = (...args: string[]) => runCli(["compare", ...args], { cwd });
  expect((await compare("early", "late")).stderr).toContain('the reference_cues of sample "0" differs');
  expect((await compare("early", "late", "--metrics", "chrf")).status).toBe(0);
  expect((await compare("one", "two")).stderr).toContain("each scored on cues of their own");
});

test("the language of a transcript is judged as it is written, under any rule", async () => {
  const samples = [{ id: "1", asrText: "Воз полази за десет минута са другог перона.", targetLang: "sr-Cyrl" }];
  const { result } = await score({
    systems: [{ name: "a", samples }],
    metrics: ["asr-off-target"],
    textNorm: "spoken",
  });
  expect(result.systems[0]!.scores["asr-off-target"]!.value).toBe(0);
});

const BANK = [{ source: "bank", targets: ["Bank"] }];

test("a missed term and a wrong language are found in a text and in a transcript", async () => {
  const said = "The bank is closed until Monday morning.";
  const samples = [
    {
      id: "1",
      source: said,
      hypothesis: said,
      asrText: "Das Institut ist bis Montag früh geschlossen.",
      targetLang: "de",
      terms: [{ source: "closed", targets: ["zu"] }],
    },
  ];
  const metrics = ["off-target", "asr-off-target", "asr-term-accuracy"];
  const [record] = (await score({ systems: [{ name: "a", samples }], metrics })).samples;
  expect(record!.findings).toEqual({
    "off-target": [{ kind: "wrong language", text: "en" }],
    "asr-term-accuracy": [{ kind: "missed term", text: "closed → zu" }],
  });
});

const ADDED = /xcomet|dnsmos|off-target|character-ter|term-accuracy|sub/;

async function addedTo(group: string, sample: Omit<Sample, "id">, models = {}) {
  const selected = await selectMetrics([group], {
    samples: [{ id: "1", ...sample }],
    settings: { models },
    plugins: [],
  });
  return selected.map(({ metric }) => metric.id).filter((id) => ADDED.test(id) && !id.startsWith("asr-"));
}

test("none of these is a default, and a group takes none that would download a model or could score nothing", async () => {
  const text = "Die Bank hat heute leider geschlossen.";
  const sample = {
    source: "bank",
    hypothesis: text,
    references: [text],
    targetLang: "de",
    terms: BANK,
    targetAudio: "a.wav",
  };
  expect(await addedTo("default", sample)).toEqual([]);
  expect(await addedTo("all", sample)).toEqual(["character-ter", "off-target", "term-accuracy"]);
  expect(await addedTo("speech", sample, { dnsmos: "folder" })).toEqual(["dnsmos"]);
  expect(await addedTo("all", { ...sample, targetLang: "sw", terms: [], references: [text.repeat(100)] })).toEqual([]);
  expect(await addedTo("all", { ...sample, terms: undefined, targetLang: "hi" })).toEqual(["character-ter"]);
  expect(await addedTo("all", { ...sample, terms: undefined, references: ["Zu."] })).toEqual(["character-ter"]);
});
