// The test sets and submissions of IWSLT and WMT: NIST's mteval as SGML or XML, and WMT's XML since 2021.
import { InputError } from "@openstbench/core";
import { expectedScripts } from "@openstbench/language-policy";
import { INPUT_LIMITS } from "../limits.ts";
import { checkWidth, type Table, tooManyCells } from "../table.ts";
import { quote, quoteSome } from "../wording.ts";
import { type Element, type Segment, segmentsOf } from "./xml-segments.ts";

const ROLES = new Map([
  ["srcset", "source"],
  ["src", "source"],
  ["refset", "reference"],
  ["ref", "reference"],
  ["tstset", "hypothesis"],
  ["hyp", "hypothesis"],
]);

/** One version of the text: the source, one translator's, or one system's. */
type Version = { readonly role: string; readonly author: string };

type Sentence = { readonly doc: string; readonly id: string; readonly line: number; readonly texts: string[] };

/** Where a segment belongs. mteval names the author on the set or on each document, and WMT on the version. */
function placeOf({ within }: Segment) {
  const version = within.findLast(({ name }) => ROLES.has(name));
  const doc = within.findLast(({ name }) => name === "doc");
  const { translator, system, refid, sysid, lang, srclang, trglang } = version?.attributes ?? {};
  const role = ROLES.get(version?.name ?? "") ?? "text";
  const author = role === "source" ? "" : (translator ?? system ?? doc?.attributes.sysid ?? refid ?? sysid ?? "");
  return { doc, role, author, languages: role === "source" ? [lang ?? srclang] : [srclang, lang ?? trglang] };
}

function titleOf(version: Version, all: readonly Version[]): string {
  const rivals = all.filter(({ role }) => role === version.role);
  if (rivals.length === 1) return version.role;
  if (version.role === "reference") return `reference_${rivals.indexOf(version) + 1}`;
  return `${version.role}_${version.author.replace(/[()]/g, "")}`;
}

/** A row per segment, and a column per version. Titles, descriptions and the like are no part of the test. */
export function parseXml(text: string, file: string): Table | undefined {
  const segments = segmentsOf(text, file).filter(({ within }) => !within.some(({ name }) => name === "supplemental"));
  if (segments.length === 0) {
    if (!/^\s*</.test(text)) return undefined;
    const remedy = "Give IWSLT's or WMT's XML, or a table or lines of text.";
    throw new InputError({ file, problem: "found no <seg> element", remedy });
  }
  const versions: Version[] = [];
  const sentences = new Map<string, Sentence>();
  const docs = new Map<Element | undefined, { readonly name: string; readonly counts: number[] }>();
  const languages = [new Set<string>(), new Set<string>()];
  for (const segment of segments) {
    const { doc, role, author, languages: stated } = placeOf(segment);
    let column = versions.findIndex((it) => it.role === role && it.author === author);
    if (column === -1) column = versions.push({ role, author }) - 1;
    checkWidth(versions.length, file, segment.line);
    if (versions.length * sentences.size > INPUT_LIMITS.cells) throw tooManyCells(file);
    for (const [side, language] of stated.entries()) if (language) languages[side]!.add(language.toLowerCase());

    if (!docs.has(doc))
      docs.set(doc, { name: doc?.attributes.docid || doc?.attributes.id || `${docs.size}`, counts: [] });
    const { name, counts } = docs.get(doc)!;
    counts[column] = (counts[column] ?? 0) + 1;
    const id = segment.id || `${counts[column]}`;
    const sentence = sentences.get(`${name}\n${id}`) ?? { doc: name, id, line: segment.line, texts: [] };
    sentences.set(`${name}\n${id}`, sentence);
    if (sentence.texts[column] !== undefined) {
      const problem = `segment ${quote(id)} of the document ${quote(name)} is there twice`;
      const remedy = "Give each its own id, or name each version's author with sysid, refid or translator.";
      throw new InputError({ file, line: segment.line, problem, remedy });
    }
    sentence.texts[column] = segment.text;
  }

  // mteval's files say "any" for a language that they leave open.
  const [sources = [], targets = []] = languages.map((all) => [...all].filter((it) => expectedScripts(it).length > 0));
  if (targets.length > 1) {
    const problem = `holds translations into several languages: ${quoteSome(targets)}`;
    throw new InputError({ file, problem, remedy: "Give a file for one target language." });
  }
  const direction = [sources.length === 1 ? sources[0] : undefined, targets[0]];
  const all = [...sentences.values()];
  return {
    file,
    header: ["doc_id", "id", "source_lang", "target_lang", ...versions.map((it) => titleOf(it, versions))],
    rows: all.map(({ doc, id, line, texts }) => ({ line, cells: [doc, id, ...direction, ...texts] })),
    mainText: versions.length === 1 ? 4 : undefined,
    spans: all.map(({ doc }) => ({ recording: doc })),
  };
}
