import { describe, expect, test } from "vitest";
import { clips, load, loadManifest } from "../../test/helpers.ts";
import type { DatasetInputs } from "../index.ts";

const asManifest = (content: string, more: DatasetInputs = {}) =>
  load({ "m.csv": content }, (at) => ({ manifest: at("m.csv"), ...more }));
const byFlag = (content: string, more: DatasetInputs = {}, name = "m.csv") =>
  load({ [name]: content }, (at) => ({ references: [at(name)], hypotheses: [{ input: at(name) }], ...more }));
const WAYS = [
  ["as a manifest", asManifest],
  ["by flag", byFlag],
] as const;

describe.for(WAYS)("%s", ([, read]) => {
  test("columns of any name can be stated, and then no loose name is taken", async () => {
    const columns = { id: "Nr.", reference: ["Übersetzung", "zweite fassung"], hypothesis: "ref" };
    const { samples, codes } = await read("Ergebnisse\nNr.;Übersetzung;Zweite Fassung;ref;gold;mt\nx;a;b;c;d;e\n", {
      columns,
    });
    expect([samples, codes]).toMatchObject([[{ id: "x", references: ["a", "b"], hypothesis: "c" }], []]);
  });

  test.for<[DatasetInputs["columns"], RegExp]>([
    [{ hypothesis: "Outptu" }, /"Outptu".*"ref", "output"|"Outptu"\n.*"ref", "output"/],
    [{ Spalte: "reference" } as never, /cannot be read as "Spalte"\n.*The field comes first/],
    [{ reference: "" }, /the column for reference has no name/],
  ])("the columns %j are refused", async ([columns, message]) => {
    await expect(read("ref,output\na,b\n", { columns })).rejects.toThrow(message);
  });

  const sentences = (cell: (row: number) => string, header: string) =>
    [header, ...[1, 2, 3, 4, 5, 6].map((row) => `${cell(row)},It is ${row}.,It was ${row}.`)].join("\n");

  test.for<[string, string, (row: number) => string]>([
    ["Ref", "item numbers", (row) => `Q${row}`],
    ["ref", "item numbers", (row) => `Item ${row}`],
    ["ref_2", "numbers", (row) => `${row}`],
    ["gold", "flags", (row) => (row % 2 ? "TRUE" : "FALSE")],
    ["gold", "numbers", (row) => `0.${row}`],
    ["mt", "flags", (row) => (row % 2 ? "y" : "n")],
    ["output", "paths", (row) => `C:\\my out\\${row}.wav`],
    ["pred", "paths", (row) => `s3://bucket/${row}`],
  ])("%s with %s is passed over", async ([title, what, cell]) => {
    const { samples, warnings } = await read(sentences(cell, `${title},reference,hyp_text`));
    expect(samples[0]).toMatchObject({ references: ["It is 1."], hypothesis: "It was 1." });
    const message = expect.stringMatching(new RegExp(`"${title}" holds ${what} .*columns: . \\w+: "${title}" }`));
    expect(warnings).toMatchObject([{ code: "not-sentences", message }]);
  });

  test("with no other column for the field that is a refusal, which naming the column lifts", async () => {
    const content = sentences((row) => `${row}`, "gold,source,hypothesis");
    await expect(read(content)).rejects.toThrow(
      /"gold" holds numbers such as "1", not sentences\n.*columns: { reference: "(gold|NAME)" }/,
    );
    expect((await read(content, { columns: { reference: "gold" } })).column("references")[0]).toEqual(["1"]);
  });

  test("short answers and sentences without spaces are texts", async () => {
    const content = "ref,output\nYes,はい\nNo,いいえ\n7,7つ\nThanks,どうも\nStop,止まれ\nOK,了解\n";
    expect((await read(content)).codes).not.toContain("not-sentences");
  });

  test("an empty reference is none, and a printed list is several", async () => {
    const { column } = await read(`reference,reference_2,hyp\n,,x\n"['a', ""b's""]",c,y\n,"[""d"", ""e""]",\n[],,z\n`);
    expect(column("references")).toEqual([undefined, ["a", "b's", "c"], ["d", "e"], undefined]);
    expect(column("hypothesis")).toEqual(["x", "y", "", "z"]);
  });

  test("each row has its language, and each language one spelling", async () => {
    const { column, codes } = await read("id,tgt_lang,ref,hyp\n1,cs,a,b\n1,de,c,d\n2,ces_Latn,e,f\n2,DE,g,h\n");
    expect([column("targetLang"), codes]).toEqual([["cs", "de", "cs", "de"], []]);
    expect(column("id")).toEqual(["1:cs", "1:de", "2:ces_Latn", "2:DE"]);
  });

  test("another spelling of the stated language draws no warning, and another language does", async () => {
    for (const own of ["ces", "Czech", "cs-CZ", "ces_Latn"]) {
      expect((await read(`target_lang,ref,hyp\n${own},a,b\n`, { targetLang: "cs" })).codes).toEqual([]);
    }
    expect((await read("target_lang,ref,hyp\nsk,a,b\n", { targetLang: "cs" })).codes).toEqual(["language-in-manifest"]);
  });

  test("an id need only be unique in its document", async () => {
    expect((await read("doc_id,seg_id,ref,hyp\nx,1,a,b\ny,1,c,d\n")).column("id")).toEqual(["x:1", "y:1"]);
  });
});

test.for(["EN", "English", "eng", "en-US", "eng_Latn"])(
  "systems that write en and %s share their samples",
  async (other) => {
    const { systems } = await asManifest(`id,system,target_lang,hyp\n1,a,en,x\n1,b,${other},y\n`);
    expect(systems.map(({ samples }) => samples.map(({ id, hypothesis }) => id + hypothesis))).toEqual([
      ["1x"],
      ["1y"],
    ]);
  },
);

test("two varieties under one id in one system stay apart", async () => {
  const { column } = await asManifest("id,target_lang,hyp\n1,pt-BR,x\n1,pt-PT,y\n1,pes,z\n1,prs,w\n");
  expect(column("id")).toEqual(["1:pt-BR", "1:pt-PT", "1:pes", "1:prs"]);
  expect(column("targetLang")).toEqual(["pt-BR", "pt-PT", "pes", "prs"]);
});

test("several columns for one output are a system each", async () => {
  const { systems, codes } = await asManifest("ref,Google,DeepL\nr,It rains today.,It pours today.\n", {
    columns: { hypothesis: ["Google", "DeepL"] },
  });
  expect([systems.map(({ name }) => name), codes]).toEqual([["Google", "DeepL"], []]);
});

test("a clip's column can be the id as well, and paths can be stated as speech", async () => {
  const files = {
    "m.csv": "path,ref,output\nin/a.wav,r,out/a.wav\n",
    ...clips("in", "a.wav"),
    ...clips("out", "a.wav"),
  };
  const { column, codes } = await load(files, (at) => ({
    manifest: at("m.csv"),
    columns: { id: "path", target_audio: "output" },
  }));
  expect([column("id"), column("sourceAudio"), column("targetAudio"), codes]).toEqual([
    ["in/a.wav"],
    ["in/a.wav"],
    ["out/a.wav"],
    [],
  ]);
});

test("a column that is passed over does not stop speech from being scored", async () => {
  const { codes } = await loadManifest("m.csv", "gold,target_audio\ntrue,a.wav\n", { "a.wav": "" });
  expect(codes).toEqual(["not-sentences"]);
});

test("a file's only column is read whatever it holds, with a warning", async () => {
  const { column, codes } = await load({ "a.csv": "id,text\n1,true\n" }, (at) => ({
    hypotheses: [{ input: at("a.csv") }],
  }));
  expect([column("hypothesis"), codes]).toEqual([["true"], ["not-sentences"]]);
});

test("stated titles find the header of a text file and the lists of a JSON object", async () => {
  const columns = { reference: "Gold DE", hypothesis: "Mein System" };
  const expected = [{ id: "0", references: ["a"], hypothesis: "b" }];
  expect((await byFlag("Gold DE\tMein System\na\tb\n", { columns }, "m.txt")).samples).toEqual(expected);
  expect((await byFlag('{"Gold DE": ["a"], "Mein System": ["b"]}', { columns }, "m.json")).samples).toEqual(expected);
});
