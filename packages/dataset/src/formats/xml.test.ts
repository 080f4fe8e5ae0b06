import { expect, test } from "vitest";
import { fileWith, load, loadManifest } from "../../test/helpers.ts";
import { INPUT_LIMITS, readTexts } from "../index.ts";

const references = (name: string, content: string) => readTexts(fileWith(name, content), { column: "reference" });
const inSet = (body: string) => `<refset>\n<doc docid="a">\n${body}\n</doc>\n</refset>\n`;

test.for([
  ["entities", '<seg id="1">Q&amp;A: &quot;&#233;&#x5929;&quot; &lt;3</seg>', 'Q&A: "é天" <3'],
  ["a bare ampersand", '<seg id="1">R&D at AT&T, a < b</seg>', "R&D at AT&T, a < b"],
  ["SGML's spelling", "<P>\n<SEG id=1> It rains. </SEG >\n<P>", "It rains."],
  ["a line break", '<seg id="1">It\n   rains.</seg>', "It rains."],
  ["a token in brackets", '<seg id="1">It <unk> today.</seg>', "It <unk> today."],
  ["CDATA", '<seg id="1"><![CDATA[a <b> &amp; c]]></seg>', "a <b> &amp; c"],
  ["an empty segment", '<seg id="1"/>', ""],
  ["a comment and a title", '<!-- <seg id="1">old</seg> --><title>Rain</title><seg id="1">new</seg>', "new"],
])("%s", async ([, body, text]) => {
  expect(await references("a.sgm", inSet(body!))).toEqual([text]);
});

test("the content shows the format, and a name alone does not", async () => {
  expect(await references("ref.de", inSet('<seg id="1">Tag</seg>'))).toEqual(["Tag"]);
  expect(await references("ref.sgm", "Tag\nNacht\n")).toEqual(["Tag", "Nacht"]);
});

const doc = (id: string, author: string, ...texts: string[]) =>
  `<doc sysid="${author}" docid="${id}">${texts.map((text, at) => `<seg id="${at + 1}">${text}</seg>`).join("")}</doc>`;

test("segments pair by document and id, and each translator is a reference", async () => {
  const files = {
    "ref.sgm": `<refset trglang="de">${doc("x", "A", "a", "b")}${doc("y", "A", "c")}${doc("y", "B", "C")}</refset>`,
    "all.sgm": `<tstset>${doc("y", "m", "3")}${doc("x", "m", "1", "2")}</tstset>`,
    "part.sgm": `<tstset>${doc("y", "m", "3")}</tstset>`,
  };
  const { column, codes } = await load(files, (at) => ({
    references: [at("ref.sgm")],
    hypotheses: [{ input: at("all.sgm") }, { input: at("part.sgm") }],
  }));
  expect(column("id")).toEqual(["x:1", "x:2", "y:1"]);
  expect(column("references")).toEqual([["a"], ["b"], ["c", "C"]]);
  expect([column("hypothesis"), column("hypothesis", 1)]).toEqual([
    ["1", "2", "3"],
    [undefined, undefined, "3"],
  ]);
  expect([column("targetLang")[0], codes]).toEqual(["de", ["unmatched-samples"]]);
});

const version = (tag: string, text: string) => `<${tag}><p><seg id="1">${text}</seg></p></${tag.split(" ")[0]}>`;
const WMT = `<?xml version="1.0"?><dataset id="t"><collection id="general">
<doc id="n1" origlang="en">${version('src lang="en"', "Day")}${version('ref lang="de" translator="A"', "Tag")}
${version('hyp lang="de" system="Online-B"', "Tage")}${version('hyp lang="de" system="mine"', "Nacht")}</doc>
<doc id="n2" testsuite="idioms">${version('src lang="en"', "Rain")}</doc></collection></dataset>`;

test("WMT's XML is a manifest of its source, references and systems", async () => {
  const { systems } = await loadManifest("wmt.xml", WMT);
  const first = { id: "n1:1", source: "Day", references: ["Tag"], targetLang: "de", tags: { doc_id: "n1" } };
  expect(systems).toMatchObject([
    { name: "Online-B", samples: [{ ...first, hypothesis: "Tage" }, { source: "Rain" }] },
    { name: "mine", samples: [{ ...first, hypothesis: "Nacht" }, {}] },
  ]);
  expect(systems[0]!.samples[1]).not.toHaveProperty("references");
});

test("one of several systems must be chosen", async () => {
  const path = fileWith("wmt.xml", WMT);
  await expect(readTexts(path)).rejects.toThrow(/"hypothesis_mine"\n.*columns: { hypothesis: "NAME" }/);
});

test.for([
  ['<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt">]>\n<seg>&x;</seg>', "a.xml:1: it declares entities"],
  ['<!DOCTYPE a [\n<!ELEMENT a ANY>\n<!ENTITY x "xx"><!ENTITY y "&x;&x;">]><seg>&y;</seg>', "it declares entities"],
  [inSet('<seg id="1">a\n<seg id="2">b</seg>'), "a.xml:3: this <seg> is not closed"],
  [inSet('<seg id="1">x <y and z</seg>'), "a.xml:3: this <seg> is not closed"],
  ['<refset><doc docid="a">\n<seg id="1">a</seg>\n', "the file ends within <doc>"],
  [inSet('<seg id="1">a</seg>\n<seg id="1">b</seg>'), 'a.xml:4: segment "1" of the document "a" is there twice'],
  [WMT.replace('lang="de" translator', 'lang="fr" translator'), 'several languages: "fr", "de"'],
  [inSet('<seg id="1">a</seg>\n<doc docid="b">'), "a.xml:4: this <doc> is within another"],
  ["<tt><p>Day</p></tt>", "found no <seg> element"],
  ["<a>".repeat(1e6), `nested deeper than the limit of ${INPUT_LIMITS.xmlDepth}`],
])("refusal %#", async ([content, message]) => {
  await expect(references("a.xml", content!)).rejects.toThrow(message);
});

test("a DTD beside the file is not read", async () => {
  const files = { "a.dtd": '<!ENTITY x "secret">', "a.xml": '<!DOCTYPE refset SYSTEM "a.dtd">\n<seg>&x;</seg>' };
  expect((await load(files, (at) => ({ references: [at("a.xml")] }))).column("references")).toEqual([["&x;"]]);
});
