import { expect, test } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { type Files, fileWith, load, workbook } from "../test/helpers.ts";
import { INPUT_LIMITS, readTexts } from "./index.ts";

const TEXTS = ["Hello, you.", "", 'He said "no".'];
const IDS = ["utt_1", "utt_2", "utt_3"];
const records = TEXTS.map((text, index) => ({ id: IDS[index], text }));
const json = JSON.stringify;

test.for<[string, string | Uint8Array]>([
  ["lines.txt", 'Hello, you.\n\nHe said "no".\n'],
  ["padded.de", '\ufeff Hello, you. \r\n \r\nHe said "no".'],
  ["strings.json", json(TEXTS)],
  ["records.JSON", json(records, null, 2)],
  ["holding-a-list.json", json({ text: TEXTS })],
  ["holding-records.json", json({ name: "run", samples: records })],
  ["by-id.json", json({ a: TEXTS[0], b: TEXTS[1], c: TEXTS[2] })],
  ["records-by-id.json", json({ a: { hyp: TEXTS[0] }, b: { hyp: null }, c: { hyp: TEXTS[2] } })],
  ["commented.json", `// exported\n${json(TEXTS).replace("]", ",]")}`],
  ["records.jsonl", records.map((record) => json(record)).join("\n\n")],
  ["strings.jsonl", TEXTS.map((text) => json(text)).join("\n")],
  ["lines-of.json", records.map((record) => json(record)).join("\n")],
  ["no-extension", records.map((record) => json(record)).join("\n")],
  ["one-column.csv", 'text\n"Hello, you."\n\n"He said ""no""."\n'],
  ["headerless.csv", '1,"Hello, you."\n2,\n3,He said "no".\n'],
  ["own-name.csv", 'id,Übersetzung\n1,"Hello, you."\n2,\n3,He said "no".\n'],
  ["headerless.tsv", 'a1\tHello, you.\na2\na3\tHe said "no".\n'],
  ["unicode-text.txt", Buffer.from('\ufeffid\thyp\r\n1\tHello, you.\r\n2\t\r\n3\t"He said ""no""."\r\n', "utf16le")],
  ["text", 'a_first Hello, you.\nb2\nc3 He said "no".\n'],
  ["own-key.txt", 'utt\thypothesis\n1\tHello, you.\n2\t\n3\tHe said "no".\n'],
  ["own-header.txt", 'id\tmine\n1\tHello, you.\n2\t\n3\tHe said "no".\n'],
  ["german-header.csv", 'Nr;Satz\r\n1;Hello, you.\r\n2;\r\n3;"He said ""no""."\r\n'],
  ["one-column-of-german-excel.csv", 'hyp\r\nHello, you.\r\n\r\n"He said ""no""."\r\n'],
  ["one-headerless-column.csv", 'Hello, you.\n\nHe said "no".\n'],
  ["pandas-series.csv", ',0\n0,"Hello, you."\n1,\n2,He said "no".\n'],
  ["pandas-columns.json", json({ id: { ...IDS }, hyp: { ...TEXTS } })],
  ["ids.txt", '7\tHello, you.\n8\t\n9\tHe said "no".\n'],
  ["trans.txt", '19-198-0000 Hello, you.\n19-198-0001\n19-198-0002 He said "no".\n'],
  ["sheet.xlsx", workbook({ Sheet1: [["ID", "MT"], ...TEXTS.map((text, index) => [index, text])] })],
])("%s", async ([name, content]) => {
  expect(await readTexts(fileWith(name, content))).toEqual(TEXTS);
});

test("a folder with a text file per sample", async () => {
  expect(await readTexts(folderWith({ "10.txt": TEXTS[2]!, "1.txt": "Hello,\nyou.\n", "2.txt": "" }))).toEqual(TEXTS);
});

test("a list in memory is taken as it is", async () => {
  expect(await readTexts([" a ", "", "b\nc"])).toEqual([" a ", "", "b\nc"]);
});

test.for([
  [["a\u2028b", "c\u0085d", "e\ff"]],
  [["2019 was dry.", "2020 was wet."]],
  [["1. Open it.", "2. Close it."]],
  [["COVID-19 is back.", "G7 leaders met.", "1st place is ours."]],
  [["[Music]", "{laughs} yes"]],
  [['"Go."', '"Stay."']],
  [["Source", "text"]],
])("the lines %j are sentences", async ([lines]) => {
  expect(await readTexts(fileWith("a.txt", lines!.join("\n")))).toEqual(lines);
});

test.for<[string, Files, string[], string[]]>([
  ["sentences", { text: "It rains.\nIt pours.\n" }, ["It rains.", "It pours."], []],
  ["sentences or ids", { text: "It rains.\nWe stay.\n" }, ["It rains.", "We stay."], ["ids-in-lines"]],
  ["a Kaldi folder's", { text: "anna Hello.\nbob Bye.\n", "wav.scp": "" }, ["Hello.", "Bye."], []],
])("a file named text that is %s", async ([, files, texts, expected]) => {
  const { column, codes } = await load(files, (at) => ({ hypotheses: [{ input: at("text") }] }));
  expect([column("hypothesis"), codes]).toEqual([texts, expected]);
});

test.for([["text,translation\nQuelle,own\n"], ["sentence,translation\nQuelle,own\n"], ["id,reference\n1,own\n"]])(
  "a column of %j that may be meant for something else is named",
  async ([content]) => {
    const { column, codes } = await load({ "a.csv": content! }, (at) => ({ hypotheses: [{ input: at("a.csv") }] }));
    expect([column("hypothesis"), codes]).toEqual([["own"], ["ambiguous-column"]]);
  },
);

test.for([
  ["subtitles below a note", "Sent on Monday\n".concat("1\n00:00:01,000 --> 00:00:02,000\nIt rains.\n\n".repeat(100))],
  ["SGML below a note", 'Sent on Monday\n<seg id="1">It rains.</seg>\n'],
  ["an id that is used twice", "u1\tIt rains.\nu1\tWe stay.\n"],
  ["speakers", "Anna\tIt rains.\nBob\tWe stay.\n"],
  ["line numbers", "1 It rains.\n2 We stay.\n3 You go.\n"],
])("lines with %s are not scored in silence", async ([, content]) => {
  const { codes } = await load({ "a.txt": content! }, (at) => ({ hypotheses: [{ input: at("a.txt") }] }));
  expect(codes).toEqual(["markup-in-text"]);
});

test("the field follows the argument", async () => {
  const path = fileWith("a.json", json([{ target_text: "own", reference: "gold", src: "Quelle" }]));
  expect(await readTexts(path, { column: "hypothesis" })).toEqual(["own"]);
  expect(await readTexts(path, { column: "reference" })).toEqual(["gold"]);
  expect(await readTexts(path, { column: "source" })).toEqual(["Quelle"]);
  await expect(readTexts(path, { column: "asr_text" })).rejects.toThrow('no "asr_text" column among "target_text"');
});

test("a table whose header is unknown says how it was read", async () => {
  const { codes } = await load({ "a.csv": "Nr,Satz\n1,Hallo\n" }, (at) => ({ hypotheses: [{ input: at("a.csv") }] }));
  expect(codes).toEqual(["no-header"]);
});

test.for([
  ["a.jsonl", '{"text": "a"}\n{"text": "b}\n{"text": "c"}\n', /a\.jsonl:2: not valid JSON/],
  ["a.jsonl", '{"text": "a}\n{"text": "b"}\n', /a\.jsonl:1: not valid JSON/],
  ["a.json", '[\n"a",\n"b"\n"c"]', /a\.json:4: not valid JSON: comma expected/],
  ["a.json", '[{"text": {"de": "a"}}]', /item 1: found an object in place of a text/],
  ["a.json", '[{"text": "a"}, "b"]', /item 2 is not an object/],
  ["a.json", '{"id": [1], "text": ["a", "b"]}', /"id" has 1 items and "text" has 2/],
  ["a.csv", 'id,text\n1,a\n2,"b\n3,c\n', /a\.csv:3: a quote that opens in this row is not closed/],
  ["a.csv", 'id,text\n1,"a\nb"\n2,c, d\n', /a\.csv:4: found 3 cells under a header of 2/],
  ["a.csv", "Good day,sir.\nIt rains.\n", /a\.csv:1: found no header/],
  ["a.csv", "text\n1,a\n2,b\n", /a\.csv:2: found 2 cells under a header of 1/],
  ["a.csv", "id,text\n1,a\n1,b\n", /a\.csv:3: the id "1" is used twice/],
  ["a.txt", "", /found no samples/],
] as const)("%s holding %j is refused with its place", async ([name, content, message]) => {
  await expect(readTexts(fileWith(name, content))).rejects.toThrow(message);
});

test.for<[string, string | Uint8Array, string]>([
  ["long.txt", "a".repeat(INPUT_LIMITS.textCharacters + 1), "long.txt:1: a text of 5000001 characters"],
  ["deep.json", "[".repeat(1e6), "nested deeper than the limit of 64"],
  ["wide.csv", `id,text${",x".repeat(2000)}\n`, "limit of 1000 columns"],
  ["sparse.xlsx", workbook({ a: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }), "limit of 30000000 cells"],
  ["askew.xlsx", workbook({ a: '<row r="1"><c r="source1"><v>1</v></c></row>' }), "address is malformed"],
])("%s is over a limit", async ([name, content, message]) => {
  await expect(readTexts(fileWith(name, content))).rejects.toThrow(message);
});

test("a workbook is refused for the size that it declares, and for holding more than that", async () => {
  const declaring = (size: number) => {
    const bytes = Buffer.from(workbook({ a: [["text"], ["a"]] }));
    bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
    return readTexts(fileWith("a.xlsx", bytes));
  };
  await expect(declaring(INPUT_LIMITS.spreadsheetBytes + 1)).rejects.toThrow("limit of 300 MB");
  await expect(declaring(5)).rejects.toThrow("too many bytes");
});

test("a line of 100,000 words is one sample", async () => {
  const line = "international ".repeat(100_000).trim();
  expect(await readTexts(fileWith("a.txt", line))).toEqual([line]);
});
