import { describe, expect, test } from "vitest";
import { clips, type Files, load, table } from "../../test/helpers.ts";
import { type DatasetInputs, loadSystems } from "../index.ts";

const pair = (reference: string, hypothesis: string, more: DatasetInputs = {}, names = ["r.csv", "h.csv"]) =>
  load({ [names[0]!]: reference, [names[1]!]: hypothesis }, (at) => ({
    references: [at(names[0]!)],
    hypotheses: [{ input: at(names[1]!) }],
    ...more,
  }));

/** The references are a, b, c and the outputs A, B, C, so the right pairing is known. */
const pairs = ({ samples }: Awaited<ReturnType<typeof load>>) =>
  samples.map(({ references, hypothesis }) => `${references}${hypothesis ?? "-"}`).join(" ");

describe.for(["references", "manifest"])("a test set given as %s", (way) => {
  const read = (set: string, outputs: string, more: DatasetInputs = {}) =>
    load({ "r.csv": set, "h.csv": outputs }, (at) => ({
      ...(way === "manifest" ? { manifest: at("r.csv") } : { references: [at("r.csv")] }),
      hypotheses: [{ input: at("h.csv") }],
      ...more,
    }));
  const doubts = ({ codes }: { codes: string[] }) => codes.filter((code) => /^(paired|unmatched)-/.test(code));

  test.for<[string, string, string, string[]]>([
    ["columns of any name", table("utt,ref", "u7,a", "u3,b", "u9,c"), table("name,hyp", "u9,C", "u7,A", "u3,B"), []],
    [
      "a path and a name",
      table("path,ref", "in/x.mp3,a", "in/y.mp3,b", "in/z.mp3,c"),
      table("id,hyp", "z,C", "x,A", "y,B"),
      [],
    ],
    [
      "paths from another machine",
      table("audio,ref", "anna/1.wav,a", "ben/1.wav,b", "ben/2.wav,c"),
      table("file,hyp", "C:\\d\\ben\\2.wav,C", "C:\\d\\anna\\1.wav,A", "C:\\d\\ben\\1.wav,B"),
      [],
    ],
    [
      "clips, where ids differ",
      table("id,wav,ref", "k,x.wav,a", "l,y.wav,b", "m,z.wav,c"),
      table("id,wav,hyp", "p,z.wav,C", "q,x.wav,A", "r,y.wav,B"),
      [],
    ],
    [
      "doc_id",
      table("doc_id,ref", "news,a", "chat,b", "talk,c"),
      table("doc_id,hyp", "talk,C", "news,A", "chat,B"),
      [],
    ],
    [
      "names, not pandas' index",
      table(",utt,ref", "0,u7,a", "1,u3,b", "2,u9,c"),
      table(",utt,hyp", "0,u9,C", "1,u7,A", "2,u3,B"),
      [],
    ],
    [
      "a doc_id that repeats",
      table("doc_id,ref", "x,a", "x,b", "y,c"),
      table("doc_id,hyp", "y,C", "x,A", "x,B"),
      ["paired-by-name"],
    ],
    [
      "a recording and an offset",
      table("wav,offset,ref", "x.wav,0,a", "x.wav,4.5,b", "y.wav,0,c"),
      table("wav,offset,hyp", "x.wav,4.5,B", "y.wav,0,C", "x.wav,0,A"),
      ["paired-by-name"],
    ],
    ["numbers", table("nr,ref", "1,a", "2,b", "3,c"), table("line,hyp", "3,C", "1,A", "2,B"), ["paired-by-name"]],
    [
      "the source",
      table("src,ref", "Ja.,a", "Nein.,b", "Doch.,c"),
      table("src,mt", "Doch.,C", "Ja.,A", "Nein.,B"),
      ["paired-by-name"],
    ],
    [
      "clips, where ids only count rows",
      table("id,wav,ref", "0,x.wav,a", "1,y.wav,b", "2,z.wav,c"),
      table("id,wav,hyp", "0,z.wav,C", "1,x.wav,A", "2,y.wav,B"),
      ["paired-by-name"],
    ],
    [
      "ids, not a doc_id that all share",
      table("doc_id,id,ref", "x,u2,a", "x,u1,b", "x,u3,c"),
      table("doc_id,id,hyp", "x,u1,B", "x,u2,A", "x,u3,C"),
      [],
    ],
    [
      "ids in a spreadsheet's number format",
      table("id,ref", "1660,a", "980,b", "12001,c"),
      table("id,hyp", '"12,001.00",C', '"1,660.00",A', "980.00,B"),
      [],
    ],
    ["position, not a flag", table("ok,ref", "0,a", "1,b", "1,c"), table("ok,hyp", "1,A", "1,B", "0,C"), []],
    [
      "position, not clips that count from 0",
      table("wav,ref", "1.wav,a", "2.wav,b", "3.wav,c"),
      table("wav,hyp", "0.wav,A", "1.wav,B", "2.wav,C"),
      [],
    ],
    [
      "position, not a request's id",
      table("id,ref", "u7,a", "u3,b", "u9,c"),
      table("request,hyp", "r-81,A", "r-22,B", "r-53,C"),
      [],
    ],
    [
      "position, where sources were retyped",
      table("src,ref", "Ja.,a", "Nein.,b", "Doch.,c"),
      table("src,mt", "Ja.,A", "nein,B", "Doch.,C"),
      [],
    ],
  ])("pairs by %s", async ([, set, outputs, codes]) => {
    const loaded = await read(set, outputs);
    expect([pairs(loaded), doubts(loaded)]).toEqual(["aA bB cC", codes]);
  });

  test("what only one side has is reported", async () => {
    const loaded = await read(table("utt,ref", "u7,a", "u3,b", "u9,c"), table("name,hyp", "u9,C", "u1,X", "u7,A"));
    expect([pairs(loaded), loaded.codes]).toEqual(["aA b- cC", ["unmatched-samples", "unmatched-inputs"]]);
    expect(loaded.warnings[1]!.message).toContain('"line 3"');
  });

  test("stated ids are never set aside", async () => {
    const [set, outputs] = [
      table("id,wav,ref", "0,x.wav,a", "1,y.wav,b"),
      table("id,wav,hyp", "0,y.wav,A", "1,x.wav,B"),
    ];
    expect(pairs(await read(set, outputs, { columns: { id: "id" } }))).toBe("aA bB");
  });

  test.for([
    [table("path,ref", "x.mp3,a", "y.mp3,b"), table("id,hyp", "p7,A", "q3,B")],
    [table("id,ref", "p7,a", "q3,b"), table("audio,hyp", "x.wav,A", "y.wav,B")],
    [table("doc_id,ref", "news,a", "chat,b"), table("doc_id,hyp", "talk,A", "book,B")],
    [table("doc_id,id,ref", "x,p7,a", "x,q3,b"), table("doc_id,id,hyp", "x,r5,A", "x,s8,B")],
    [table("id,ref", "1077,a", "1035,b"), table("id,hyp", "2119,A", "2133,B")],
  ])("names with nothing in common are refused, unless order is asked for (%#)", async ([set, outputs]) => {
    await expect(read(set!, outputs!)).rejects.toThrow(/none of its (ids|names) .*\n.*pairInOrder: true/);
    const loaded = await read(set!, outputs!, { pairInOrder: true });
    expect([pairs(loaded), doubts(loaded)]).toEqual(["aA bB", ["paired-by-position"]]);
  });
});

test("a rank that has the ids' values does not move texts that fit as they stand", async () => {
  const texts = ["the harbour is closed", "my violin needs strings", "tomatoes grow quickly"];
  const set = table("id,ref", ...texts.map((text, at) => `${at + 1},${text}`));
  const outputs = table("rank,hyp", ...texts.map((text, at) => `${3 - at},${text} now`));
  const { column, codes } = await pair(set, outputs);
  expect([column("hypothesis"), codes]).toEqual([texts.map((text) => `${text} now`), []]);
});

test("outputs find their lines through the list of source clips", async () => {
  const files: Files = {
    ...clips("in", "x.wav y.wav"),
    "in.txt": "in/y.wav\nin/x.wav\n",
    "h.csv": table("audio,hyp", "x.wav,B", "y.wav,A"),
  };
  const loaded = await load(files, (at) => ({
    references: [["a", "b"]],
    sourceAudio: at("in.txt"),
    hypotheses: [{ input: at("h.csv") }],
  }));
  expect([pairs(loaded), loaded.codes]).toEqual(["aA bB", []]);
});

test("a folder of another set's clips is refused", async () => {
  const files = { ...clips("in", "anna.wav ben.wav"), ...clips("out", "x.wav y.wav") };
  const read = (more: DatasetInputs) =>
    load(files, (at) => ({ sourceAudio: at("in"), targetAudio: [{ input: at("out") }], ...more }));
  await expect(read({})).rejects.toThrow('none of its names ("x", "y")');
  expect((await read({ pairInOrder: true })).codes).toEqual(["paired-by-position"]);
});

describe("ids against lines that have none", () => {
  // Model-written sentences.
  const THINGS = "trains bicycles keys umbrellas windows tomatoes museums children violins harbours candles".split(" ");
  const sentence = (number: number) => `${THINGS[number]} and more ${THINGS[number]}`;
  const IN_ORDER = [...THINGS.keys()];
  const AS_TEXT = IN_ORDER.toSorted();
  const lines = (order: number[]) => order.map((number) => `${sentence(number)}!`).join("\n");
  const withIds = (order: number[]) => order.map((number) => `utt_${number}\t${sentence(number)}`).join("\n");
  const areTogether = ({ samples }: Awaited<ReturnType<typeof load>>) =>
    samples.every(({ references, hypothesis }) => references![0]!.slice(0, 6) === hypothesis!.slice(0, 6));

  test.for<[string, number[], number[], string[]]>([
    ["sorted as text alike", AS_TEXT, AS_TEXT, []],
    ["shuffled alike", IN_ORDER.toReversed(), IN_ORDER.toReversed(), []],
    ["sorted as text, beside lines in the order of the numbers", AS_TEXT, IN_ORDER, ["paired-by-position"]],
  ])("%s", async ([, named, plain, codes]) => {
    const names = ["r.txt", "h.txt"];
    for (const loaded of [
      await pair(lines(plain), withIds(named), {}, names),
      await pair(withIds(named), lines(plain), {}, names),
    ]) {
      expect([areTogether(loaded), loaded.codes]).toEqual([true, codes]);
    }
  });

  test("where the texts show nothing, ids sorted as text keep the file's order, with a warning", async () => {
    const loaded = await pair(AS_TEXT.map(() => "x").join("\n"), withIds(AS_TEXT), {}, ["r.txt", "h.txt"]);
    expect([loaded.column("hypothesis"), loaded.codes]).toEqual([AS_TEXT.map(sentence), ["paired-by-position"]]);
  });

  test.for([
    '{"30": "a", "4": "b", "x": "c"}',
    '// exported\n{"30": {"ref": "a"}, "4": {"ref": "b"}, "17": {"ref": "c"},}',
    '{"ref": {"30": "a", "4": "b", "17": "c"}}',
  ])("%s is in the order of the file", async (content) => {
    expect(pairs(await pair(content, "A\nB\nC\n", {}, ["r.json", "h.txt"]))).toBe("aA bB cC");
  });

  test("a key that a JSON object has twice is refused", async () => {
    await expect(pair('{"u1": "a", "u1": "b"}', "A\n", {}, ["r.json", "h.txt"])).rejects.toThrow('"u1" is used twice');
  });

  test("an object in memory has lost the order of its numbers, and says so", async () => {
    const { warnings } = await loadSystems({ references: [{ 30: "a", 4: "b" }], hypotheses: [{ input: ["A", "B"] }] });
    expect(warnings).toMatchObject([
      { code: "paired-by-position", message: expect.stringContaining("JavaScript sorts") },
    ]);
  });
});

test("a folder of whole talks is pointed to the resegmenter, and a folder of clips is not", async () => {
  const files: Files = {
    "r.csv": table("id,ref", "p7,a", "q3,b", "r5,c"),
    "talks/first.txt": "A B",
    "talks/second.txt": "C",
    ...clips("out", "x.wav y.wav"),
  };
  const texts = load(files, (at) => ({ manifest: at("r.csv"), hypotheses: [{ input: at("talks") }] }));
  await expect(texts).rejects.toThrow(/none of its names .*\n.*resegmenter: "min-wer"/);
  const speech = load(files, (at) => ({ manifest: at("r.csv"), targetAudio: [{ input: at("out") }] }));
  await expect(speech).rejects.toThrow(/none of its names .*\n.*in both\.$/);
});
