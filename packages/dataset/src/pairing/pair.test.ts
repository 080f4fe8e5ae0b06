import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clips, type Files, load } from "../../test/helpers.ts";
import { loadSystems } from "../index.ts";

const texts = (reference: string, hypothesis: string, names = ["r.txt", "h.txt"]) =>
  load({ [names[0]!]: reference, [names[1]!]: hypothesis }, (at) => ({
    references: [at(names[0]!)],
    hypotheses: [{ input: at(names[1]!) }],
  }));

describe("texts", () => {
  test("blank lines keep their place in both files", async () => {
    const { column } = await texts("a\n\nc\n", "x\ny\n\n");
    expect([column("references"), column("hypothesis")]).toEqual([
      [["a"], [""], ["c"]],
      ["x", "y", ""],
    ]);
  });

  test("blank lines beyond the last sample are left out", async () => {
    const { column, codes } = await texts("a\nb\n\n\n\n", "x\n\n\n");
    expect([column("hypothesis"), codes]).toEqual([["x", "", ""], ["surplus-blank-lines"]]);
  });

  test("unequal counts name both files", async () => {
    await expect(texts("a\nb\nc\n", "x\ny\n")).rejects.toThrow(/h\.txt: found 2 samples, but .*r\.txt has 3/);
    await expect(texts("a\n", "x\ny\n")).rejects.toThrow(/h\.txt: found 2 samples, but .*r\.txt has 1/);
  });

  test("ids pair, and both kinds of unmatched are reported", async () => {
    const { column, warnings } = await texts("u1\ta\nu2\tb\n", "u3\tz\nu2\ty\n");
    expect(column("hypothesis")).toEqual([undefined, "y"]);
    expect(warnings).toMatchObject([
      { code: "unmatched-samples", samples: ["u1"] },
      { code: "unmatched-inputs", message: expect.stringContaining('"u3"') },
    ]);
  });

  test("tables with no id in common are refused", async () => {
    await expect(texts("a1\ta\nb2\tb\n", "c3\tx\nd4\ty\n")).rejects.toThrow("none of its ids");
  });

  test("a table that counts from 0 and has a gap is not shifted against one that counts from 1", async () => {
    const { column, codes } = await texts("1\ta\n2\tb\n3\tc\n", "0\tx\n2\tz\n");
    expect([column("hypothesis"), codes]).toEqual([
      ["x", undefined, "z"],
      ["paired-by-position", "unmatched-samples"],
    ]);
  });

  test("numbered outputs are put in order against a line file", async () => {
    expect((await texts("a\nb\nc\n", "H-2\tz\nH-0\tx\nH-1\ty\n")).column("hypothesis")).toEqual(["x", "y", "z"]);
  });

  test("ids that look like words are known by the other file", async () => {
    expect((await texts("id,ref\none,a\ntwo,b\n", "two y\none x\n", ["r.csv", "h.txt"])).column("hypothesis")).toEqual([
      "x",
      "y",
    ]);
  });

  test("the order of rows with ids never matters", async () => {
    const ids = fc.uniqueArray(fc.stringMatching(/^[a-c0-2_]{1,4}$/), { minLength: 1 });
    const shuffled = ids.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
    );
    const rows = (list: string[]) => list.map((id) => ({ id, text: id })) as never;
    await fc.assert(
      fc.asyncProperty(shuffled, async ([all, order]) => {
        const { systems } = await loadSystems({ references: [rows(all)], hypotheses: [{ input: rows(order) }] });
        expect(systems[0]!.samples.map(({ hypothesis }) => hypothesis)).toEqual(all);
      }),
    );
  });
});

describe("a folder of clips", () => {
  const against = (references: string[] | Record<string, string>, names: string) =>
    load(clips("out", names), (at) => ({ references: [references], targetAudio: [{ input: at("out") }] }));
  const found = ({ column }: Awaited<ReturnType<typeof load>>) =>
    column("targetAudio")
      .map((path) => String(path ?? "-").replace("out/", ""))
      .join(" ");
  const THREE = ["a", "b", "c"];

  test("7_pred.wav is sample 7, and 10 comes after 2", async () => {
    const names = Array.from({ length: 12 }, (_, index) => `${index}_pred.wav`);
    const loaded = await against(
      names.map(() => "a"),
      names.join(" "),
    );
    expect(found(loaded)).toBe(names.join(" "));
    expect([loaded.samples[7]!.id, loaded.codes]).toEqual(["7", []]);
  });

  test.for<[string[] | Record<string, string>, string, string, string[]]>([
    [THREE, "3.WAV 1.wav 2.flac ._1.wav .DS_Store notes.txt", "1.wav 2.flac 3.WAV", []],
    [THREE, "0.wav 2.wav", "0.wav - 2.wav", ["unmatched-samples"]],
    [THREE, "utt_001.wav utt_003.wav", "utt_001.wav - utt_003.wav", ["unmatched-samples"]],
    [THREE, "1_pred.wav 2_pred.wav", "- 1_pred.wav 2_pred.wav", ["unmatched-samples"]],
    [THREE, "x10.wav x9.wav y.wav", "x9.wav x10.wav y.wav", ["paired-by-position"]],
    [{ a: "1", b: "2" }, "b.wav c.wav", "- b.wav", ["unmatched-samples", "unmatched-inputs"]],
    [{ Utt7: "1", Utt9: "2" }, "utt09_gen.wav utt07_gen.wav", "utt07_gen.wav utt09_gen.wav", []],
    [{ y: "1", x: "2" }, "mine_x.wav mine_y.wav", "mine_y.wav mine_x.wav", []],
    [{ 1: "1", 2: "2", 3: "3" }, "0.wav 1.wav 2.wav", "0.wav 1.wav 2.wav", ["paired-by-position"]],
    [
      { 1: "1", 2: "2", 3: "3" },
      "0_pred.wav 2_pred.wav",
      "0_pred.wav - 2_pred.wav",
      ["paired-by-position", "unmatched-samples"],
    ],
    [{ 1: "1", 2: "2", 3: "3" }, "0.wav 2.wav", "0.wav - 2.wav", ["paired-by-position", "unmatched-samples"]],
    [{ 0: "1", 1: "2", 2: "3" }, "1.wav 3.wav", "1.wav - 3.wav", ["paired-by-position", "unmatched-samples"]],
    [{ 3: "1", 17: "2", 25: "3" }, "1.wav 2.wav 3.wav", "1.wav 2.wav 3.wav", ["paired-by-position"]],
    [{ s1: "1", s0: "2" }, "0_pred.wav 1_pred.wav", "1_pred.wav 0_pred.wav", ["paired-by-name"]],
    [{ s0: "1", s1: "2" }, "0_pred.wav 1_pred.wav", "0_pred.wav 1_pred.wav", []],
    [{ 1: "1", 2: "2", 3: "3" }, "1.wav 2.wav", "1.wav 2.wav -", ["unmatched-samples"]],
  ])("%j with %s", async ([references, names, expected, codes]) => {
    const loaded = await against(references, names);
    expect([found(loaded), loaded.codes]).toEqual([expected, codes]);
  });

  test.for([
    ["1.wav 2.wav", "found 2 files, but the reference list has 3"],
    ["x.wav y.wav", "found 2 files, but the reference list has 3"],
    ["1.wav 1.mp3 2.wav", 'two files have the name "1"'],
    ["text wav.scp", 'give the file "text" or "wav.scp"'],
    ["wavs/1.wav", 'Give one of them: "wavs"'],
  ])("three lines with %s is refused: %s", async ([names, message]) => {
    await expect(against(THREE, names!)).rejects.toThrow(message);
  });
});

describe("lists of clips", () => {
  const FILES = clips("in", "1.wav 2.wav 10.wav");
  const withList = (name: string, content: string, more: Files = {}) =>
    load({ ...FILES, ...more, [name]: content }, (at) => ({
      sourceAudio: at("in"),
      targetAudio: [{ input: at(name) }],
    }));
  const OUT = clips("my out", "1.wav 2.wav 10.wav");

  test.for([
    ["list.txt", "my out/1.wav\nmy out/10.wav\nmy out\\2.wav\n"],
    ["wav.scp", "10 my out/10.wav\n1 my out/1.wav\n2 my out/2.wav\n"],
    ["list.json", '{"audios": ["my out/1.wav", "my out/2.wav", "my out/10.wav"]}'],
    [
      "both.json",
      JSON.stringify([1, 2, 10].map((n) => ({ source_audio: `in/${n}.wav`, target_audio: `my out/${n}.wav` }))),
    ],
  ])("%s", async ([name, content]) => {
    const { column, codes } = await withList(name!, content!, OUT);
    expect([column("targetAudio"), codes]).toEqual([["my out/1.wav", "my out/2.wav", "my out/10.wav"], []]);
  });

  test("a list that puts 10 before 2 keeps its order against lines, with a warning", async () => {
    const { column, codes } = await load({ ...FILES, "ls.txt": "in/1.wav\nin/10.wav\nin/2.wav\n" }, (at) => ({
      references: [["a", "b", "c"]],
      sourceAudio: at("ls.txt"),
    }));
    expect([column("id"), codes]).toEqual([["1", "10", "2"], ["paired-by-position"]]);
  });

  test("ids may stand before the paths in a list of any name", async () => {
    const { column } = await withList("list.txt", "u10 my out/10.wav\nu1 my out/1.wav\nu2 my out/2.wav\n", OUT);
    expect(column("targetAudio")).toEqual(["my out/1.wav", "my out/2.wav", "my out/10.wav"]);
  });

  test("a path that exists from both the working folder and the list's is reported", async () => {
    const path = relative(".", fileURLToPath(import.meta.url));
    const { codes } = await load({ "list.txt": path, [path]: "" }, (at) => ({ sourceAudio: at("list.txt") }));
    expect(codes).toEqual(["ambiguous-path"]);
  });

  test("a command in wav.scp is refused, not run", async () => {
    await expect(withList("wav.scp", "1 sox 1.flac -t wav - |\n")).rejects.toThrow(/wav\.scp:1: .* is a command/);
  });

  test("lists in memory go by position, with a warning if their names say otherwise", async () => {
    const { column, codes } = await load(FILES, (at) => ({
      sourceAudio: [at("in/1.wav"), at("in/2.wav")],
      targetAudio: [{ input: [at("in/2.wav"), at("in/1.wav")] }],
    }));
    expect([column("targetAudio"), codes]).toEqual([["in/2.wav", "in/1.wav"], ["paired-by-position"]]);
  });

  test("one file, bytes and samples are clips too", async () => {
    const waveform = { samples: new Float32Array(2), sampleRate: 16000 };
    const { samples, column } = await load(FILES, (at) => ({
      sourceAudio: at("in/2.wav"),
      targetAudio: [{ input: [waveform] }],
    }));
    expect([column("sourceAudio"), samples[0]!.targetAudio]).toEqual([["in/2.wav"], waveform]);
  });

  test("a clip in memory needs no list around it", async () => {
    const [sourceAudio, targetAudio] = [new Uint8Array(2), { samples: new Float32Array(2), sampleRate: 16000 }];
    const { systems } = await loadSystems({ sourceAudio, targetAudio: [{ input: targetAudio }] } as never);
    expect(systems[0]!.samples).toEqual([{ id: "0", sourceAudio, targetAudio }]);
  });

  test("with no test set, the samples are those of all systems", async () => {
    const { column } = await load({ ...clips("a", "x.wav y.wav"), ...clips("b", "y.wav z.wav") }, (at) => ({
      targetAudio: [{ input: at("a") }, { input: at("b") }],
    }));
    expect([column("id"), column("targetAudio", 1)]).toEqual([
      ["x", "y", "z"],
      [undefined, "b/y.wav", "b/z.wav"],
    ]);
  });

  test("stated ids name the lines and find the clips", async () => {
    const { column } = await load(FILES, (at) => ({
      ids: [10, 1],
      references: [["a", "b"]],
      targetAudio: [{ input: at("in") }],
    }));
    expect([column("id"), column("targetAudio")]).toEqual([
      ["10", "1"],
      ["in/10.wav", "in/1.wav"],
    ]);
  });
});

describe("systems", () => {
  const FILES = {
    "a/hyp.txt": "x",
    "b/hyp.txt": "y",
    "hyp.old": "x",
    "hyp.new": "y",
    ...clips("a/wavs", "0.wav"),
    ...clips("b/wavs", "0.wav"),
  };
  test.for<[string[], string[], string[]]>([
    [["a/hyp.txt"], ["b/wavs"], ["hyp"]],
    [["hyp.old", "hyp.new"], [], ["hyp.old", "hyp.new"]],
    [
      ["a/hyp.txt", "b/hyp.txt"],
      ["b/wavs", "a/wavs"],
      ["a", "b"],
    ],
    [["mine=a/hyp.txt"], ["b/wavs"], ["mine"]],
    [["x=a/hyp.txt"], ["y=b/wavs"], ["x", "y"]],
  ])("%j and %j are %j", async ([hypotheses, targetAudio, names]) => {
    const { systems } = await load(FILES, (at) => {
      const named = (argument: string) => ({
        name: /^(.*)=/.exec(argument)?.[1],
        input: at(argument.replace(/^.*=/, "")),
      });
      return { hypotheses: hypotheses.map(named), targetAudio: targetAudio.map(named) };
    });
    expect(systems.map(({ name }) => name)).toEqual(names);
  });

  test("one name cannot have two hypotheses", async () => {
    const named = { name: "a", input: ["x"] };
    await expect(loadSystems({ hypotheses: [named, named] })).rejects.toThrow('"a" has two inputs for hypothesis');
  });

  test("a test set without outputs comes back as one system", async () => {
    expect((await loadSystems({ references: [["a"]], targetLang: "de" })).systems).toEqual([
      { name: "system", samples: [{ id: "0", references: ["a"], targetLang: "de" }] },
    ]);
  });
});
