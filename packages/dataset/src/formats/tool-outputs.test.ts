import { describe, expect, test } from "vitest";
import { clips, fileWith, load, loadManifest } from "../../test/helpers.ts";
import { readTexts } from "../index.ts";

const asHypothesis = (name: string, content: string) =>
  load({ [name]: content }, (at) => ({ hypotheses: [{ input: at(name) }] }));

describe("trn", () => {
  const TRN = ";; a comment\nit (really) rains\t(spk1-u2)\n(spk1-u1)\nwe stay (spk2-u1 -4051)\n";

  test("the last brackets are the id", async () => {
    const { column, codes } = await asHypothesis("a.trn", TRN);
    expect([column("id"), codes]).toEqual([["spk1-u2", "spk1-u1", "spk2-u1"], []]);
    expect(column("hypothesis")).toEqual(["it (really) rains", "", "we stay"]);
  });

  test("under another name it is read with a warning, and sentences that end in brackets stay whole", async () => {
    const { column, codes } = await asHypothesis("a.txt", "a (s-1)\nb (s-2)\nc (s-3)\n");
    expect([column("hypothesis"), codes]).toEqual([["a", "b", "c"], ["ids-in-lines"]]);
    for (const ends of [
      ["2019", "2020", "2021"],
      ["Applause", "Music", "Laughter"],
    ]) {
      const lines = ends.map((end) => `So it was. (${end})`);
      expect(await readTexts(fileWith("a.txt", lines.join("\n")))).toEqual(lines);
    }
  });

  test("alternatives are named, and a line without an id is refused", async () => {
    expect((await asHypothesis("a.trn", "{ um / uh } yes (u1)\n")).codes).toEqual(["markup-in-text"]);
    await expect(asHypothesis("a.trn", "a (u1)\nb\n")).rejects.toThrow("a.trn:2: this line does not end in an id");
  });

  test("plain lines of a training set under that extension stay whole", async () => {
    const lines = ["It rains.", "We stay (inside)", "So it was."];
    expect(await readTexts(fileWith("a.trn", lines.join("\n")))).toEqual(lines);
  });
});

describe("CTM", () => {
  const CTM =
    ";; made today\nu2 1 10.0 0.3 stay 0.9\nu1 A 0.0 0.3 今天\nu2 1 9.5 0.3 we\nu1 A 0.5 0.3 下雨\nu1 B 0.2 0.1 hm\n";

  test.for(["a.ctm", "a.txt"])("%s gives a text for each recording and channel, in the order of time", async (name) => {
    const { column } = await asHypothesis(name, CTM);
    expect([column("id"), column("hypothesis")]).toEqual([
      ["u2", "u1-A", "u1-B"],
      ["we stay", "今天下雨", "hm"],
    ]);
  });

  test.for(["u1 1 0,5 0,3 we", "u1 1 0.5 0.3", "u1 1 0.5 0.3 New York", "u1 1 * * <ALT_BEGIN>"])(
    "%s is refused",
    async (line) => {
      await expect(asHypothesis("a.ctm", `u1 1 0.0 0.3 so\n${line}\n`)).rejects.toThrow("a.ctm:2: ");
    },
  );
});

describe("fairseq-generate", () => {
  const sentence = (number: number, text: string) =>
    `S-${number}\tQuelle ${number}\nT-${number}\tref ${text}\nH-${number}\t-0.4\t▁${text}\nD-${number}\t-0.4\t${text}\nP-${number}\t-0.2 -0.1\n`;
  const LOG = `2026-01-05 10:00:00 | INFO | fairseq_cli.generate | {'beam': 5, ${"'x': 1, ".repeat(3000)}}\n`;
  const GENERATED = `${LOG}${sentence(2, "c")}D-2\t-0.9\tworse\n${sentence(0, "a")}${sentence(1, "")}Generate test with beam=5: BLEU4 = 1\n`;

  test("the best detokenised output is taken, in the test set's order", async () => {
    expect(await readTexts(fileWith("generate-test.txt", GENERATED))).toEqual(["a", "", "c"]);
    expect(await readTexts(fileWith("a.out", "H-1\t-inf\tb\nH-0\t-1.5e-05\ta\n"))).toEqual(["a", "b"]);
  });

  test("its numbers are rows, even where the test set's ids are the same numbers", async () => {
    const files = { "m.csv": "id,ref\n2,x\n0,y\n1,z\n", out: GENERATED };
    const { column } = await load(files, (at) => ({ manifest: at("m.csv"), hypotheses: [{ input: at("out") }] }));
    expect(column("hypothesis")).toEqual(["a", "", "c"]);
  });

  test("it is a manifest too", async () => {
    const { samples } = await loadManifest("generate-test.txt", GENERATED);
    expect(samples[2]).toEqual({ id: "2", source: "Quelle 2", references: ["ref c"], hypothesis: "c" });
  });

  test("a skipped sentence shifts no other", async () => {
    const { column, codes } = await asHypothesis("out", sentence(2, "c") + sentence(1, "b"));
    expect([column("hypothesis"), codes]).toEqual([[undefined, "b", "c"], ["unmatched-samples"]]);
  });

  test.for([
    [sentence(0, "a") + sentence(1, "b") + sentence(0, "c"), "out:11: sentence 0 is also on line 1"],
    [sentence(9e9, "a"), "out:1: found more than the limit of 5000000 rows"],
  ])("refusal %#", async ([content, message]) => {
    await expect(asHypothesis("out", content!)).rejects.toThrow(message);
  });
});

test("Seamless's outputs keep their quotes, and bring their speech", async () => {
  const content =
    'ref_tgt_text\tpred_tgt_text\tpred_tgt_audio\n"Go."\t"Go!"\twav/0_pred.wav\n"Stay\t\twav/1_pred.wav\n';
  const { column, codes } = await loadManifest("model-outputs-dev.txt", content, clips("wav", "0_pred.wav 1_pred.wav"));
  expect([column("references"), column("hypothesis"), codes]).toEqual([[['"Go."'], ['"Stay']], ['"Go!"', ""], []]);
  expect(column("targetAudio")).toEqual(["wav/0_pred.wav", "wav/1_pred.wav"]);
});

test.for([
  ["a code fence", "```\nref_tgt_text\tpred_tgt_text\na\tb\n```\n"],
  ["a spreadsheet's quotes and capitals", '"Ref_Tgt_Text"\t"Pred Tgt Text"\n"a"\t"b"\n'],
])("Seamless's outputs with %s", async ([, content]) => {
  expect((await loadManifest("a.txt", content!)).samples).toEqual([{ id: "0", references: ["a"], hypothesis: "b" }]);
});

describe("NeMo", () => {
  const manifest = (more: object) =>
    JSON.stringify({ audio_filepath: "a.wav", duration: 2, text: "said", pred_text: "out", ...more });
  const CLIP = { "a.wav": "" };

  test("`answer` is the reference, and else `text`, with a warning", async () => {
    const canary = await loadManifest("m.json", manifest({ answer: "gold" }), CLIP);
    expect(canary).toMatchObject({ samples: [{ references: ["gold"], hypothesis: "out" }], codes: [] });
    const plain = await loadManifest("m.json", manifest({}), CLIP);
    expect(plain).toMatchObject({
      samples: [{ references: ["said"], hypothesis: "out" }],
      codes: ["ambiguous-column"],
    });
  });

  test("`text` is no second reference beside one that is given", async () => {
    const { column } = await load({ ...CLIP, "m.json": manifest({}) }, (at) => ({
      manifest: at("m.json"),
      references: [["gold"]],
    }));
    expect(column("references")).toEqual([["gold"]]);
  });

  test("a row that is a stretch of its file is named", async () => {
    expect((await loadManifest("m.json", manifest({ answer: "gold", offset: 7.5 }), CLIP)).codes).toEqual([
      "uncut-clips",
    ]);
  });
});

describe("tables that are never quoted", () => {
  const TEXTS = ['"Go."', "a\tb \\ c\nd", "NA"];
  // As Python's csv module writes TEXTS with QUOTE_NONE and a backslash for its escapechar.
  const ESCAPED = ['\\"Go.\\"', "a\\\tb \\\\ c\\\nd", "NA"];
  const QUOTED = ['"""Go."""', '"a\tb \\ c\nd"', "NA"];

  test.for([
    ["CoVoST 2's download", "path\ttranslation\tsplit", ESCAPED],
    ["CoVoST 2's splits", "path\ttranslation\tclient_id", ESCAPED],
    ["fairseq's manifest", "audio\ttgt_text\tn_frames", ESCAPED],
    ["CoVoST 2 saved by a spreadsheet", "path\ttranslation\tsplit", QUOTED],
  ] as const)("%s", async ([, header, cells]) => {
    const content = [header, ...cells.map((cell, row) => `c${row}.mp3\t${cell}\t1`)].join("\n");
    const { column, codes } = await loadManifest("m.tsv", content, clips(".", "c0.mp3 c1.mp3 c2.mp3"));
    expect([column("references"), codes]).toEqual([TEXTS.map((text) => [text]), []]);
  });
});

describe("a quote that swallows rows", () => {
  test.for([
    ['id,ref,hyp\n1,a,"b\n2,c,d\n3,e,f"\n4,g,h\n', "m.csv:2: a quote that opens here makes one cell of 3 lines"],
    ['ref;hyp\nx;y\n"a;b\nc";d\n', "m.csv:3: "],
    ['id, ref, hyp\n1, a, "b\n2, c, d"\n', "m.csv:2: "],
    ['hyp\n"It began\nand ended."\nThen more.\n', "m.csv:2: "],
  ])("in %j is named", async ([content, message]) => {
    const { warnings } = await loadManifest("m.csv", content!);
    expect(warnings).toMatchObject([{ code: "rows-in-one-cell", message: expect.stringContaining(message!) }]);
  });

  test("is not a cell of two sentences", async () => {
    expect((await loadManifest("m.csv", 'id,ref,hyp\n1,a,"Well, yes, sir.\nNo, no, never."\n')).codes).toEqual([]);
  });
});
