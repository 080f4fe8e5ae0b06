import fc from "fast-check";
import { expect, test } from "vitest";
import { clips, load, table } from "../../test/helpers.ts";

const SET = table("id,reference", "ant,a", "bee,b", "cat,c");
const CLIPS = clips("out", "ant.wav bee.wav cat.wav silent.wav");

const withSpeech = (name: string, content: string) =>
  load({ "m.csv": SET, [name]: content, ...CLIPS }, (at) => ({
    manifest: at("m.csv"),
    targetAudio: [{ input: at(name) }],
  }));

test("a list with a blank line pairs by its clips' names, and the blank is no surplus", async () => {
  const { column, codes } = await withSpeech("list.txt", "out/cat.wav\n\nout/ant.wav\n");
  expect([column("targetAudio"), codes]).toEqual([["out/ant.wav", undefined, "out/cat.wav"], ["unmatched-samples"]]);
});

test("a clip that stands in for several samples stays where it is listed", async () => {
  const { column } = await withSpeech("list.txt", "out/silent.wav\nout/bee.wav\nout/silent.wav\n");
  expect(column("targetAudio")).toEqual(["out/silent.wav", "out/bee.wav", "out/silent.wav"]);
});

test("texts go with the clips in their rows", async () => {
  const rows = table("target_audio,hypothesis", "out/cat.wav,C", "out/ant.wav,A", "out/bee.wav,B");
  const { column, codes } = await load({ "m.csv": SET, "h.csv": rows }, (at) => ({
    manifest: at("m.csv"),
    hypotheses: [{ input: at("h.csv") }],
  }));
  expect([column("hypothesis"), codes]).toEqual([["A", "B", "C"], []]);
});

test("a system's clips with names of their own are no cause for a refusal", async () => {
  const files = { "m.csv": SET, ...clips("out", "k9.wav f2.wav q5.wav") };
  const rows = table("audio,hypothesis", "out/k9.wav,A", "out/f2.wav,B", "out/q5.wav,C");
  const { column } = await load({ ...files, "h.csv": rows }, (at) => ({
    manifest: at("m.csv"),
    hypotheses: [{ input: at("h.csv") }],
    targetAudio: [{ input: at("h.csv") }],
  }));
  expect(column("hypothesis")).toEqual(["A", "B", "C"]);
  expect(column("targetAudio")).toEqual(["out/k9.wav", "out/f2.wav", "out/q5.wav"]);
});

test("transcripts find a manifest's rows by the system's clips", async () => {
  const manifest = table("reference,target_audio", "a,out/ant.wav", "b,out/bee.wav", "c,out/cat.wav");
  const heard = table("target_audio,asr_text", "cat.wav,C", "ant.wav,A", "bee.wav,B");
  const { column, codes } = await load({ "m.csv": manifest, "heard.csv": heard, ...CLIPS }, (at) => ({
    manifest: at("m.csv"),
    asrTexts: [{ input: at("heard.csv") }],
  }));
  expect([column("asrText"), codes]).toEqual([["A", "B", "C"], []]);
});

test.for([
  ["clip_", []],
  ["", ["paired-by-name"]],
] as const)("clips named '%sN' fit both the ids and the source clips", async ([word, expected]) => {
  const [one, two, three] = [1, 2, 3].map((number) => `${word}${number}.wav`);
  const manifest = table("id,source_audio,reference", `1,in/${three},a`, `2,in/${one},b`, `3,in/${two},c`);
  const names = `${one} ${two} ${three}`;
  const { column, codes } = await load({ "m.csv": manifest, ...clips("in", names), ...clips("out", names) }, (at) => ({
    manifest: at("m.csv"),
    targetAudio: [{ input: at("out") }],
  }));
  const paired = word ? [three, one, two] : [one, two, three];
  expect([column("targetAudio"), codes]).toEqual([paired.map((name) => `out/${name}`), expected]);
});

const WORDS = "ant bee cat doe eel fox gnu hen ibis jay kite lynx".split(" ");
const NAMES: Record<string, (sample: number) => string> = {
  words: (sample) => WORDS[sample]!,
  codes: (sample) => `utt_${sample * 7 + 3}`,
  "a count in words": (sample) => `utt_${sample}`,
  "a count from 0": (sample) => `${sample}`,
  "a count from 1": (sample) => `${sample + 1}`,
};

const listings = fc.record({
  ids: fc.constantFrom(undefined, ...Object.keys(NAMES)),
  clipNames: fc.constantFrom(...Object.keys(NAMES)),
  suffix: fc.constantFrom("", "_pred"),
  order: fc.oneof(
    fc.constantFrom("the set's", "sorted"),
    fc.shuffledSubarray([...WORDS.keys()], { minLength: WORDS.length }),
  ),
  // One number of two digits stays, or a sorted listing would look like a system's count of the clips that it made.
  blanks: fc.subarray([...WORDS.keys()].toSpliced(10, 1), { maxLength: 3 }),
  heading: fc.constantFrom(undefined, "target_audio", "audio"),
  isManifest: fc.boolean(),
});

test("a list of clips whose names tell their samples is paired rightly, warned of or refused", async () => {
  const property = fc.asyncProperty(listings, async (listing) => {
    const { ids, clipNames, suffix, order, blanks, heading, isManifest } = listing;
    const samples = [...WORDS.keys()];
    const clipOf = (sample: number) => `out/${NAMES[clipNames]!(sample)}${suffix}.wav`;
    const sorted = samples.toSorted((a, b) => (clipOf(a) < clipOf(b) ? -1 : 1));
    const listed = order === "sorted" ? sorted : typeof order === "string" ? samples : order;
    // Names that are neither the ids nor numbers in a sorted listing cannot show that the order is wrong.
    fc.pre(ids === clipNames || listed === samples || (listed === sorted && clipNames.includes("count")));
    const entries = listed.map((sample) => (blanks.includes(sample) ? "" : clipOf(sample)));
    const name = heading ? "list.csv" : "list.txt";
    const files = {
      "m.csv": table(`${ids ? "id" : "topic"},reference`, ...samples.map((at) => `${ids ? NAMES[ids]!(at) : "x"},r`)),
      [name]: heading ? table(`${heading},note`, ...entries.map((entry) => `${entry},ok`)) : `${entries.join("\n")}\n`,
      ...Object.fromEntries(samples.map((sample) => [clipOf(sample), ""])),
    };
    const loaded = await load(files, (at) => ({
      ...(isManifest ? { manifest: at("m.csv") } : { references: [at("m.csv")] }),
      targetAudio: [{ input: at(name) }],
    })).catch((error: unknown) => {
      expect(error).toMatchObject({ name: "InputError" });
      expect(listed).not.toBe(samples);
    });
    if (!loaded || loaded.codes.some((code) => /^(paired-|unmatched-inputs)/.test(code))) return;
    expect(loaded.column("targetAudio")).toEqual(samples.map((at) => (blanks.includes(at) ? undefined : clipOf(at))));
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
