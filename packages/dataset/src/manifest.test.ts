import { expect, test } from "vitest";
import { clips, load, loadManifest, workbook } from "../test/helpers.ts";

const CSV = 'id,source,reference,hypothesis\n1,Guten Tag,"Hello, you",Good day\n2,Nein,"He said ""no""",\n';
const GRID = [
  ["id", "source", "reference", "hypothesis"],
  [1, "Guten Tag", "Hello, you", "Good day"],
  [2, "Nein", 'He said "no"', ""],
];
const RECORDS = GRID.slice(1).map(([id, source, reference, hypothesis]) => ({ id, source, reference, hypothesis }));
const SAMPLES = [
  { id: "1", source: "Guten Tag", references: ["Hello, you"], hypothesis: "Good day" },
  { id: "2", source: "Nein", references: ['He said "no"'], hypothesis: "" },
];
const joined = (delimiter: string) => GRID.map((row) => row.join(delimiter)).join("\n");
const withHeader = (header: string) => CSV.replace(/.*/, header);

test.for<[string, string, string | Uint8Array]>([
  ["plain", "m.csv", CSV],
  ["a byte-order mark and CRLF", "m.CSV", `\ufeff${CSV.replaceAll("\n", "\r\n")}`],
  ["CR", "m.csv", CSV.replaceAll("\n", "\r")],
  ["UTF-16", "m.csv", Buffer.from(`\ufeff${CSV}`, "utf16le")],
  ["semicolons", "m.csv", joined(";")],
  ["Excel's separator line", "m.csv", `sep=;\n${joined(";")}`],
  ["tabs under the wrong extension", "m.csv", joined("\t")],
  ["a title", "m.csv", `Results of the "source run,,,\n# System: a\n\n${CSV}`],
  ["empty rows", "m.csv", `${CSV.replace("\n2", "\n,,,\n \n2")}\n,,,\n`],
  ["a repeated header", "m.csv", CSV.replace("\n2", `\n${GRID[0]}\n2`)],
  ["a separator at each line's end", "m.csv", CSV.replaceAll("\n", ",\n")],
  ["spaces after separators", "m.csv", CSV.replace(/,(?! )/g, ", ")],
  ["a code fence", "m.csv", `\`\`\`csv\n${CSV}\`\`\`\n`],
  ["ids from a data frame", "m.csv", CSV.replace(/^\d/gm, "$&.0")],
  ["headers in other cases", "m.csv", withHeader("Sample ID,SOURCE,Reference ,hypothesisText")],
  ["headers with remarks", "m.csv", withHeader("ID,Source (DE),Reference (EN),MT output")],
  ["short headers", "m.csv", withHeader("utt_id,src,ref,hyp")],
  ["fairseq's headers", "m.csv", withHeader("id,src_text,tgt_text,mt")],
  ["OpenSTBench's headers", "m.csv", withHeader("sample_id,source,reference,target_text")],
  ["bare quotes, and no tab before an empty last cell", "m.tsv", joined("\t").trim()],
  ["quotes as a spreadsheet writes them", "m.tsv", joined("\t").replace('He said "no"', '"He said ""no"""')],
  ["a title in a text file", "m.txt", `Results\n${joined("\t")}`],
  ["a list", "m.json", JSON.stringify(RECORDS)],
  ["lines", "m.jsonl", RECORDS.map((record) => JSON.stringify(record)).join("\n")],
  ["Python's NaN", "m.jsonl", RECORDS.map((record) => JSON.stringify(record).replace("}", ',"x":NaN}')).join("\n")],
  ["a title and a sheet of notes", "m.xlsx", workbook({ Notes: [["Read me"]], Data: [["Results"], [], ...GRID] })],
])("%s (%s)", async ([, name, content]) => {
  const { systems, codes } = await loadManifest(name, content);
  expect(systems).toEqual([{ name: "m", samples: SAMPLES }]);
  expect(codes).toEqual([]);
});

test.for([
  ["totals", `${CSV}Total,,,\n`],
  ["units", CSV.replace("hypothesis\n", "hypothesis,length\n,,,,ms\n")],
])("a row of %s is left out, with a warning", async ([, content]) => {
  expect(await loadManifest("m.csv", content!)).toMatchObject({ samples: SAMPLES, codes: ["rows-left-out"] });
});

test("quotes in TSV that open in one row and close in another swallow no row", async () => {
  const { column } = await loadManifest("m.tsv", 'id\thyp\n1\t"It began\n2\tand went on\n3\tand ended."\n');
  expect(column("hypothesis")).toEqual(['"It began', "and went on", 'and ended."']);
});

test("a wholly quoted TSV cell is ambiguous: it stays as it is, with a warning", async () => {
  const { column, codes } = await loadManifest("m.tsv", 'id\thyp\n1\t"Go, now."\n2\tStay.\n');
  expect([column("hypothesis"), codes]).toEqual([['"Go, now."', "Stay."], ["quotes-kept"]]);
});

test("references come as columns or as a list", async () => {
  const expected = [["a", "b"], ["c"], undefined];
  expect((await loadManifest("m.csv", "reference,reference_2,hyp\na,b,x\nc,,y\n,,z\n")).column("references")).toEqual(
    expected,
  );
  expect((await loadManifest("m.csv", `references,hyp\n"['a', 'b']",x\nc,y\n,z\n`)).column("references")).toEqual(
    expected,
  );
  expect((await loadManifest("m.json", '{"reference": [["a", "b"], "c", null]}')).column("references")).toEqual(
    expected,
  );
});

test("events are split without breaking AudioSet's names, and an empty cell says there are none", async () => {
  const rows = ["Laughter;Cough", '"Baby cry, infant cry, Sneeze"', `"['Sigh']"`, ""];
  const { column } = await loadManifest("m.csv", `id,events\n${rows.map((row, id) => `${id},${row}`).join("\n")}`);
  expect(column("events")).toEqual([["Laughter", "Cough"], ["Baby cry, infant cry", "Sneeze"], ["Sigh"], []]);
});

test("other columns are tags, and a decimal comma stays in its cell", async () => {
  const { samples } = await loadManifest("m.csv", "hyp;Tempo;__proto__\na;1,5;e\u0301\n");
  expect(Object.entries(samples[0]!.tags!)).toEqual([
    ["Tempo", "1,5"],
    ["__proto__", "é"],
  ]);
});

test("a system column gives systems with the same samples", async () => {
  const { systems } = await loadManifest("m.csv", "system,id,ref,hyp\na,1,r1,a1\nb,2,,b2\na,2,r2,a2\n");
  const [first, second] = [
    { id: "1", references: ["r1"] },
    { id: "2", references: ["r2"] },
  ];
  expect(systems).toEqual([
    {
      name: "a",
      samples: [
        { ...first, hypothesis: "a1" },
        { ...second, hypothesis: "a2" },
      ],
    },
    { name: "b", samples: [first, { ...second, hypothesis: "b2" }] },
  ]);
});

test("a column per system", async () => {
  const { systems, column } = await loadManifest(
    "m.csv",
    "ref,hypothesis_old,Hyp (new),target_audio_new\nr,a,b,1.wav\n",
    { "1.wav": "" },
  );
  expect(systems.map(({ name }) => name)).toEqual(["old", "new"]);
  expect([column("hypothesis"), column("hypothesis", 1), column("targetAudio", 1)]).toEqual([["a"], ["b"], ["1.wav"]]);
});

test.for<[string, string[]]>([
  ["hyp1,hyp2\na,b\n", ["1", "2"]],
  ["hyp_old,hyp_new\na,b\n", ["old", "new"]],
  ["target_text,hyp_len,mt_engine\na,3,neural\n", ["m"]],
  ["hyp_old,hyp_score\na,-0.5\n", ["old"]],
])("the systems of %j are %j", async ([content, names]) => {
  const { systems, column } = await loadManifest("m.csv", `ref,${content.replace("\n", "\nr,")}`);
  expect([systems.map(({ name }) => name), column("hypothesis")]).toEqual([names, ["a"]]);
});

test("a system whose hypothesis cells are all empty has no text", async () => {
  const { column } = await loadManifest("m.csv", "system,hyp,target_audio\ntext,a,\nspeech,,1.wav\n", { "1.wav": "" });
  expect([column("hypothesis"), column("hypothesis", 1)]).toEqual([["a"], [undefined]]);
});

test("a system with no text in one language has no script to be wrong", async () => {
  const { codes } = await loadManifest("m.csv", "system,id,target_lang,hyp\na,1,de,Tag\na,2,fr,jour\nb,1,de,Nacht\n");
  expect(codes).toEqual([]);
});

test("one id in two directions is two samples", async () => {
  const { column } = await loadManifest("m.csv", "id,target_lang,hyp\n1,de,Tag\n1,fr,jour\n2,DE,Nacht\n");
  expect(column("id")).toEqual(["1:de", "1:fr", "2:DE"]);
  expect(column("targetLang")).toEqual(["de", "fr", "de"]);
});

test.for([
  ["sub\\Clip 1.wav", []],
  ["SUB/clip 1.WAV", []],
  ['"""sub\\Clip 1.wav"""', []],
  ["C:\\Users\\me\\set\\sub\\Clip 1.wav", ["moved-audio"]],
] as const)("the path %s is found from the manifest's folder", async ([path, codes]) => {
  const loaded = await loadManifest("set/m.csv", `id,target_audio\n1,${path}\n`, { "set/sub/Clip 1.wav": "" });
  expect([loaded.column("targetAudio"), loaded.codes]).toEqual([["set/sub/Clip 1.wav"], codes]);
});

test("a file name is found however its accents are stored", async () => {
  const { samples } = await loadManifest("m.csv", "target_audio\ncafé.wav\n", { "cafe\u0301.wav": "" });
  expect(String(samples[0]!.targetAudio).normalize()).toMatch(/café\.wav$/);
});

test("a missing clip costs only its sample, and a namesake elsewhere does not stand in", async () => {
  const { samples, warnings } = await loadManifest("m.csv", "id,target_audio\na,1.wav\nb,C:\\other\\1.wav\n", {
    "1.wav": "",
  });
  expect(samples.map(({ absent }) => absent?.targetAudio?.skipped)).toEqual([undefined, "no-output"]);
  expect(warnings).toMatchObject([{ code: "missing-audio", samples: ["b"] }]);
});

test("inputs join a manifest by id, by its source clips' names, or by position", async () => {
  const files = {
    "m.csv": "id,ref,source_audio\nb,r1,in/x.wav\na,r2,in/y.wav\n",
    "h.tsv": "id\ttext\na\th2\nb\th1\n",
    ...clips("in", "x.wav y.wav"),
    ...clips("out", "y.wav"),
  };
  const { systems, column } = await load(files, (at) => ({
    manifest: at("m.csv"),
    references: [["s1", "s2"]],
    hypotheses: [{ input: at("h.tsv") }],
    targetAudio: [{ input: at("out") }],
  }));
  expect(systems).toHaveLength(1);
  expect(column("references")).toEqual([
    ["r1", "s1"],
    ["r2", "s2"],
  ]);
  expect(column("hypothesis")).toEqual(["h1", "h2"]);
  expect(column("targetAudio")).toEqual([undefined, "out/y.wav"]);
});

test("a row's language wins over the option, with a warning", async () => {
  const { column, codes } = await load({ "m.csv": "hyp,tgt_lang\nTag,de\njour,\n" }, (at) => ({
    manifest: at("m.csv"),
    targetLang: "fr",
  }));
  expect([column("targetLang"), codes]).toEqual([["de", "fr"], ["language-in-manifest"]]);
});

test.for([
  ["refrence,hyp\na,b\n", "unknown-column"],
  ["model,ref,hyp\nold,r,a\nnew,r,b\n", "unknown-column"],
  ["ref,Google,DeepL\nr,It rains today.,It pours today.\n", "unread-column"],
  ["ref,hyp,hyp_new\nr,It rains today.,It pours today.\n", "unread-column"],
  ["source,translation\na,b\n", "ambiguous-column"],
  ["system,id,ref,hyp\na,1,x,h\nb,1,y,h\n", "test-sets-differ"],
])("%j is read, with the warning %s", async ([content, code]) => {
  expect((await loadManifest("m.csv", content!)).codes).toEqual([code]);
});

test("a cell that a spreadsheet took for a formula is named", async () => {
  const cells = [
    't="str"><v>hyp</v>',
    't="e"><f>-Yes</f><v>#NAME?</v>',
    "><f>1+1</f><v/>",
    't="str"><f>"a"</f><v>a</v>',
  ];
  const rows = cells.map((cell, index) => `<row r="${index + 1}"><c r="A${index + 1}" ${cell}</c></row>`);
  const { column, warnings } = await loadManifest("m.xlsx", workbook({ a: rows.join("") }));
  expect(column("hypothesis")).toEqual(["", "", "a"]);
  expect(warnings).toMatchObject([{ code: "spreadsheet-error", message: expect.stringContaining('"A2", "A3".') }]);
});

test("a second sheet with a table is named", async () => {
  const { warnings } = await loadManifest("m.xlsx", workbook({ Dev: GRID, Test: GRID }));
  expect(warnings[0]!.message).toContain('read the sheet "Dev" and left out "Test"');
});

test.for([
  ["", "found no samples"],
  ["id,ref,hyp\n", "found no samples"],
  ["id,Satz\n1,a\n", 'only the columns "id", "Satz"'],
  ["a sentence\nand another\n", "found no header"],
  ["hyp,mt\na,b\n", 'all mean "hypothesis"'],
  ["id,hyp\n1,a\n,b\n", "m.csv:3: this sample has no id"],
  ["id,src,ref,hyp\n1,a broken\nline,b,c\n", "m.csv:2: found 2 cells under a header of 4"],
  ["system,hyp\na,x\na,y\nb,z\n", '"a" has 2 rows and "b" has 1 row'],
  ["system,hyp\na,x\n,y\n", "m.csv:3: sample 2 has no system"],
])("%j is refused: %s", async ([content, message]) => {
  await expect(loadManifest("m.csv", content!)).rejects.toThrow(message);
  await expect(loadManifest("m.tsv", content!.replaceAll(",", "\t"))).rejects.toThrow(message!.replace("csv", "tsv"));
});

test("a column cannot come from both the manifest and an input", async () => {
  await expect(load({ "m.csv": CSV }, (at) => ({ manifest: at("m.csv"), source: ["a", "b"] }))).rejects.toThrow(
    "source column is also given",
  );
});
