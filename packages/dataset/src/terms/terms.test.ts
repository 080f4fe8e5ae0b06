import { describe, expect, test } from "vitest";
import { type Files, load, loadManifest, table, workbook } from "../../test/helpers.ts";
import type { DatasetInputs } from "../index.ts";

const [BANK, RATE] = [
  { source: "bank", targets: ["Bank"] },
  { source: "interest rate", targets: ["Zins", "Zinssatz"] },
];

const withCell = (terms: unknown) => loadManifest("m.jsonl", JSON.stringify({ id: "1", hypothesis: "x", terms }));

describe("a terms column", () => {
  test.for<unknown>([
    "bank=Bank; interest rate=Zins|Zinssatz",
    "bank → Bank\ninterest rate -> Zins | Zinssatz;",
    { bank: "Bank", "interest rate": ["Zins", "Zinssatz"], loan: null },
    '{"bank": "Bank", "interest rate": ["Zins", "Zinssatz"]}',
    "{'bank': 'Bank', 'interest rate': ['Zins', 'Zinssatz']}",
    "[('bank', 'Bank'), ('interest rate', ['Zins', 'Zinssatz'])]",
    [{ source: "bank", target: "Bank" }, RATE],
  ])("may hold %j", async (cell) => {
    expect((await withCell(cell)).column("terms")).toEqual([[BANK, RATE]]);
  });

  test("may hold only the translations", async () => {
    for (const cell of ["Bank; Zins|Zinssatz", ["Bank", { targets: ["Zins", "Zinssatz"] }]])
      expect((await withCell(cell)).column("terms")).toEqual([[{ targets: BANK.targets }, { targets: RATE.targets }]]);
  });

  test.for<unknown>([
    "bank=Bank, rate=Zins",
    "bank: Bank",
    "Bank, Zins",
    "bank=",
    "{'bank': ",
    [{ en: "bank", de: "Bank" }],
  ])("that holds %j costs only that sample its terms", async (cell) => {
    const [{ terms, absent }] = (await withCell(cell)).samples as [never];
    expect([terms, absent]).toEqual([
      undefined,
      { terms: { skipped: "source-bad-terms", reason: expect.stringMatching(/m\.jsonl.*bank=Bank/) } },
    ]);
  });

  test("is still a tag to group by", async () => {
    expect((await withCell("many")).column("tags")).toEqual([{ terms: "many" }]);
  });

  test("heads only a file that is given for it, and is no spelling of another tag", async () => {
    const files = { "h.csv": "Terms\nPreface\n", "t.csv": "terms\nbank=Bank\nbank=Bank\n" };
    const { column } = await load(files, (at) => ({ hypotheses: [{ input: at("h.csv") }], terms: at("t.csv") }));
    expect([column("hypothesis"), column("terms")]).toEqual([
      ["Terms", "Preface"],
      [[BANK], [BANK]],
    ]);
    expect((await loadManifest("m.csv", table("hypothesis,teams", "x,red"))).codes).toEqual([]);
  });

  test("that differs between systems is named", async () => {
    const rows = table("id,system,hypothesis,terms", "1,a,x,bank=Bank", "1,b,x,bank=Ufer");
    expect((await loadManifest("m.csv", rows)).codes).toEqual(["test-sets-differ"]);
  });

  test("may be a file of its own, or a list", async () => {
    const files = { "t.txt": "bank=Bank\n\n" };
    const hypotheses = [{ input: ["a", "b"] }];
    expect((await load(files, (at) => ({ hypotheses, terms: at("t.txt") }))).column("terms")).toEqual([[BANK], []]);
    expect((await load({}, () => ({ hypotheses, terms: [{ bank: "Bank" }, []] }))).column("terms")).toEqual([
      [BANK],
      [],
    ]);
  });
});

describe("a glossary", () => {
  const texts = { source: ["The Bank raised its interest rate.", "Good day."], hypotheses: [{ input: ["a", "b"] }] };
  const withGlossary = (files: Files, more: DatasetInputs = {}) =>
    load(files, (at) => ({ ...texts, glossary: at(Object.keys(files)[0]!), ...more }));

  test.for<[string, string | Uint8Array]>([
    ["plain.tsv", "bank\tBank\ninterest rate\tZins|Zinssatz\nsystem\tSystem\nsource\tQuelle\n"],
    ["rows.csv", table("bank,Bank", "", "interest rate,Zins", "Interest rate,Zinssatz")],
    [
      "excel.csv",
      '\uFEFFOur terms;;\r\nNote;Target term;Source term\r\n"a, b";Bank;bank\r\n;Zins|Zinssatz;interest rate\r\n',
    ],
    ["gaps.csv", "sep=;\n;bank;;Bank\n;interest rate;;Zins|Zinssatz"],
    ["languages.csv", table("en,de", "bank,Bank", "interest rate,Zins|Zinssatz")],
    ["typed.txt", "bank = Bank\ninterest rate → Zins | Zinssatz"],
    ["object.json", '{"source": "Quelle", "bank": "Bank", "interest rate": ["Zins", "Zinssatz"],}'],
    ["lines.jsonl", [BANK, RATE].map((term) => JSON.stringify(term)).join("\n")],
    [
      "book.xlsx",
      workbook({
        Terms: [
          ["bank", "Bank"],
          ["interest rate", "Zins|Zinssatz"],
          ["system", "System"],
        ],
      }),
    ],
  ])("%s gives each sample the terms of its source", async ([name, content]) => {
    expect((await withGlossary({ [name]: content })).column("terms")).toEqual([[BANK, RATE], []]);
  });

  test("of several languages serves each sample in its own", async () => {
    const manifest = table(
      "source,hypothesis,source_lang,target_lang",
      "A bank,x,en,de",
      "A bank,x,en,French",
      "A bank,x,en,ja",
    );
    const files = { "g.csv": table("fr,en,de,ja", "banque,bank,Bank,"), "m.csv": manifest };
    const { column } = await load(files, (at) => ({ manifest: at("m.csv"), glossary: at("g.csv") }));
    expect(column("terms")).toEqual([[BANK], [{ source: "bank", targets: ["banque"] }], []]);
    await expect(
      load({ ...files, "g.csv": "bank,Bank" }, (at) => ({ manifest: at("m.csv"), glossary: at("g.csv") })),
    ).rejects.toThrow("names no languages");
  });

  test("goes by the references where there is no source text, and yields to a sample's own terms", async () => {
    const files = { "g.csv": "bank,Bank\ninterest rate,Zins|Zinssatz" };
    const spoken = await withGlossary(files, { source: undefined, references: [["Der Zins.", "Die Bank."]] });
    expect(spoken.column("terms")).toEqual([[RATE], [BANK]]);
    const own = await withGlossary(files, { terms: ["bank=Ufer", ""] });
    expect(own.column("terms")).toEqual([[{ source: "bank", targets: ["Ufer"] }, RATE], []]);
  });

  test("that is given as the samples' own terms is told apart", async () => {
    const asTerms = load({ "g.csv": "source,target\nbank,Bank" }, (at) => ({ ...texts, terms: at("g.csv") }));
    await expect(asTerms).rejects.toThrow('give it as "glossary"');
  });

  test("that fits no sample, or fits better backwards, is named", async () => {
    expect((await withGlossary({ "g.csv": "loan,Kredit" })).codes).toContain("no-glossary-terms");
    const backwards = await withGlossary({ "g.csv": "Deutsch;Englisch\nBank;bank\nZins;interest rate" });
    expect(backwards.codes).toContain("glossary-reversed");
  });

  test.for<[string, DatasetInputs, RegExp]>([
    ["bank,Bank\nrate\n", {}, /g\.csv:2: found "rate", which is not a term and its translation/],
    ["bank,Bank\nrate,Zins,Satz\n", {}, /g\.csv:2: found 3 cells where 2/],
    ["en,de,fr\nbank,Bank,banque", { targetLang: "de" }, /cannot tell which of "en", "fr".*sourceLang/s],
    ["en,de\nbank,Bank", { targetLang: "fr" }, /column of "fr"/],
    ["bank,Bank", { source: undefined }, /needs the source text or the references/],
  ])("%j with %j is refused", async ([content, more, message]) => {
    await expect(withGlossary({ "g.csv": content }, more)).rejects.toThrow(message);
  });
});
