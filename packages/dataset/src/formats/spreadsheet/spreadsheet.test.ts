import { readFileSync } from "node:fs";
import type { Warning } from "@openstbench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import recorded from "../../../test/fixtures/workbooks.json" with { type: "json" };
import { workbook } from "../../../test/helpers.ts";
import { FUZZ, mutationsOf, tableOrRefusal } from "../../../test/mutations.ts";
import { parseSpreadsheet } from "./spreadsheet.ts";

type Options = Parameters<typeof workbook>[1];

async function read(bytes: Uint8Array) {
  const warnings: Warning[] = [];
  const table = await parseSpreadsheet(Buffer.from(bytes), "a.xlsx", { warnings });
  return { ...table, cells: table.rows.map(({ cells }) => cells), warnings };
}

const text = (value: string) => `<c t="str"><v>${value}</v></c>`;
const number = (value: number | string, style = 1) => `<c s="${style}"><v>${value}</v></c>`;
const rowsOf = (...rows: string[]) => rows.map((row) => `<row>${row}</row>`).join("");

/** One cell, under the header `hyp`. */
async function readCell(cell: string, options?: Options) {
  const { cells, warnings } = await read(workbook({ a: rowsOf(text("hyp"), cell) }, options));
  return { shown: cells[0]?.[0], codes: warnings.map(({ code }) => code) };
}

test.for(recorded.files)(`$name reads as ${recorded.source} shows it`, async ({ name, rows }) => {
  const { cells } = await read(readFileSync(new URL(`../../../test/fixtures/${name}`, import.meta.url)));
  expect(cells).toEqual(rows);
});

describe("a number", () => {
  test.for([
    ["1234567890123456789", "1234567890123456789"],
    ["1.234567890123456E+15", "1234567890123456"],
    ["7.0", "7"],
    ["9.9999999999999995E-8", "0.0000001"],
    ["1E+21", "1E+21"],
  ])("stored as %s is %s in General", async ([stored, shown]) => {
    expect((await readCell(number(stored!, 0))).shown).toBe(shown);
  });

  // In the 1900 system 5 July 2011 is day 40729, and in the 1904 system day 39267 (Microsoft, "Date systems in Excel").
  test.for<[number | string, number, boolean, string]>([
    [14, 40729, false, "2011-07-05"],
    [14, 39267, true, "2011-07-05"],
    [31, 40729, false, "2011-07-05"],
    [22, 40729.4375, false, "2011-07-05 10:30"],
    [7, 3.5, false, "$3.50"],
    [2, 3.5, false, "3.50"],
    ["mmmm", 40729, false, "July"],
    ["[$-F800]dddd, mmmm dd, yyyy", 40739, false, "Friday, July 15, 2011"],
  ])("in the regional format %s is named in a warning", async ([format, value, date1904, shown]) => {
    const found = await readCell(number(value), { formats: [format], date1904 });
    expect(found).toEqual({ shown, codes: ["spreadsheet-locale"] });
  });

  test.for([0, 9, 20, "000", "dd\\.mm\\.yyyy", "[$-407]mmmm"])("in the format %s needs no warning", async (format) => {
    expect((await readCell(number(7), { formats: [format] })).codes).toEqual([]);
  });

  test("is named only in a column that may be scored", async () => {
    const header = ["hyp", "recorded", "Google"].map(text).join("");
    const sheet = rowsOf(header, text("a") + number(40729) + text("b"), number(40729).repeat(3));
    const { warnings } = await read(workbook({ a: sheet }, { formats: [14] }));
    expect(warnings).toHaveLength(1);
    expect(warnings[0]!.message).toContain('Read A3 as "2011-07-05", C3 as "2011-07-05". ');
  });

  test.for<[string, number | string, number]>([
    ["too many sections", "0;0;0;0;0", 12],
    ["an enormous code", "0".repeat(1e6), 12],
    ["an unknown built-in format", 100, 12],
    ["a date after 9999", "yyyy", 1e9],
    ["a negative time", 20, -1],
  ])("stays plain with %s", async ([, format, value]) => {
    const found = await readCell(number(value), { formats: [format] });
    expect(found).toEqual({ shown: String(value), codes: ["spreadsheet-locale"] });
  });

  test.for([
    ["2011-07-05T10:30:00", "d/m/yy h:mm", "5/7/11 10:30"],
    ["10:30:00", "h:mm", "10:30"],
    ["2011-07-05", "General", "2011-07-05"],
  ])("stored as the date %s follows its format", async ([stored, format, shown]) => {
    for (const date1904 of [false, true]) {
      const found = await readCell(`<c t="d" s="1"><v>${stored}</v></c>`, { formats: [format!], date1904 });
      expect(found.shown).toBe(shown);
    }
  });
});

test.for([
  ["styled runs", '<r><t xml:space="preserve">Good </t></r>\n<r><rPr><b/></rPr><t>day</t></r>', "Good day"],
  ["a phonetic run", '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh>', "東京"],
  ["escapes", "<t>a_x000D_b_x005F_x000D_</t>", "a\rb_x000D_"],
  ["entities", "<t>&lt;a&gt; &amp;amp; &#x1F600;<![CDATA[&lt;]]></t>", "<a> &amp; 😀&lt;"],
  ["a line break from Windows", "<t> a\r\nb </t>", "a\nb"],
])("a string with %s is read, shared or inline", async ([, xml, shown]) => {
  expect((await readCell('<c t="s"><v>1</v></c>', { strings: `<si/><si>${xml}</si>` })).shown).toBe(shown);
  expect((await readCell(`<c t="inlineStr"><is>${xml}</is></c>`)).shown).toBe(shown);
});

test("namespace prefixes, absolute targets and the strict format are read", async () => {
  const edit = (xml: string) =>
    xml
      .replace(/<(\/?)(?=\w)/g, "<$1x:")
      .replaceAll("r:id", "rel:id")
      .replaceAll('Target="', 'Target="/xl/')
      .replaceAll("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument");
  expect((await readCell(number(0.5), { formats: [9], edit })).shown).toBe("50%");
});

describe("what is hidden", () => {
  const table = (value: string) => [["hyp"], [value]];

  test("is passed over without a warning if it is a sheet", async () => {
    const sheets = { Old: table("old"), Secret: rowsOf('<c t="e"><v>#REF!</v></c>'), New: table("new") };
    const found = await read(workbook(sheets, { states: { Old: "hidden", Secret: "veryHidden" } }));
    expect(found).toMatchObject({ cells: [["new"]], warnings: [] });
  });

  test("is named if there is nothing else", async () => {
    const bytes = workbook({ Old: table("old"), Empty: [] }, { states: { Old: "hidden" } });
    await expect(read(bytes)).rejects.toThrow(/a\.xlsx: .*hidden sheets are not read: "Old".*Unhide/s);
  });

  test("is read if it is a row or column", async () => {
    const edit = (xml: string) =>
      xml
        .replace("<sheetData>", '<cols><col min="1" max="1" hidden="1"/></cols>$&')
        .replaceAll("<row", '$& hidden="1"');
    expect((await readCell(text("a"), { edit })).shown).toBe("a");
  });
});

test("gaps keep cells in their places, and empty cells below the table are no rows", async () => {
  const sheet = `<row r="2">${text("hyp")}</row><row r="4">${text("a")}</row><row r="900"><c r="Z900" s="1"/></row>`;
  expect((await read(workbook({ a: sheet }))).rows).toEqual([
    { line: 3, cells: [""] },
    { line: 4, cells: ["a"] },
  ]);
});

test.for<[string, (xml: string) => string, string]>([
  ["entities of its own", (xml) => `<!DOCTYPE a [<!ENTITY a "aaa">]>${xml}`, "may not declare"],
  ["its end cut off", (xml) => xml.replace("</row></sheetData></worksheet>", ""), "0.xml: <row> is not closed"],
  ["an open cell", (xml) => xml.replace("</c>", ""), "0.xml: <c> is not closed"],
  ["deep nesting", (xml) => xml.replace("<row>", "<a>".repeat(1e6)), "nested deeper"],
  ["a string that is missing", (xml) => xml.replace('t="str"', 't="s"'), "the value of A1"],
])("a workbook with %s is refused", async ([, edit, message]) => {
  await expect(readCell(text("a"), { edit })).rejects.toThrow(message);
});

test("sheets that all name one part count towards the size each time", async () => {
  const sheets = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`s${index}`, ""]));
  const edit = (xml: string, part: string) =>
    part.endsWith("/0.xml") ? `${xml}<!--${" ".repeat(1e7)}-->` : xml.replace(/worksheets\/\d+/g, "worksheets/0");
  await expect(read(workbook(sheets, { edit }))).rejects.toThrow("limit of 300 MB");
});

describe("a table of texts or a typed error comes of", { timeout: FUZZ.numRuns * 200 }, () => {
  const sheets = {
    a: `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>hyp</t></is></c></row>${rowsOf(
      `${number(7)}<c t="b"><f>A1</f><v>1</v></c>`,
      `${number(45356.5, 2)}<c t="d" s="3"><v>2024-03-05</v></c><c t="e"><v>#N/A</v></c>`,
    )}`,
    b: [["ref"], [1]],
  };
  const options = { formats: ["000", 14, "[h]:mm;@"], strings: "<si><r><t>id</t></r></si>", states: { b: "hidden" } };
  const pieces = [
    ...'<>/"&;=:-.09AZ\0é',
    "1e999",
    "XFD99",
    "__proto__",
    "<c>",
    "</row>",
    "<![CDATA[",
    "&#0;",
    "_xD800_",
  ];
  const piece = fc.constantFrom(...pieces).map((each) => Buffer.from(each));

  const parts = new Map<string, string>();
  const intact = workbook(sheets, { ...options, edit: (xml, part) => parts.set(part, xml).get(part)! });
  const withDamagedPart = ([name, xml]: [string, string]) =>
    mutationsOf(Buffer.from(xml), piece).map((damaged) =>
      workbook(sheets, { ...options, edit: (whole, part) => (part === name ? damaged.toString() : whole) }),
    );
  const signs = [...'0#?/.,%;@*_\\"[]$-+E <>=ymdhsgeb', "AM/PM", "[h]", "[>1]", "[$-407]", "General", "?".repeat(99)];
  const code = fc.array(fc.constantFrom(...signs), { maxLength: 12 }).map((list) => list.join(""));
  const value = fc.double({ noNaN: true, noDefaultInfinity: true });

  test.for<[string, fc.Arbitrary<Uint8Array>]>([
    ["damaged bytes", mutationsOf(intact, fc.uint8Array({ minLength: 1, maxLength: 3 }))],
    ["damaged XML", fc.oneof(...[...parts].map(withDamagedPart))],
    [
      "any format",
      fc.tuple(code, value).map(([format, each]) => workbook({ a: rowsOf(number(each)) }, { formats: [format] })),
    ],
  ])("%s", async ([, files]) => {
    await fc.assert(
      fc.asyncProperty(files, async (bytes) => {
        const table = await tableOrRefusal(() => read(bytes));
        expect(table?.rows.flatMap(({ cells }) => cells).filter((cell) => typeof cell !== "string") ?? []).toEqual([]);
      }),
      FUZZ,
    );
  });
});
