import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import yauzl from "yauzl";
import { INPUT_LIMITS } from "../../limits.ts";
import { tooManyCells } from "../../table.ts";
import { type Sheet, sheetOf } from "./cells.ts";
import { stylesOf } from "./numbers.ts";
import { sharedStringsOf } from "./strings.ts";
import { walkXml, withoutPrefix } from "./xml.ts";

type ReadPart = <Result>(path: string, parse: (xml: string) => Result) => Promise<Result>;

/** The visible sheets of an xlsx file (ECMA-376), and the names of the hidden ones. */
export async function readWorkbook(bytes: Buffer, file: string): Promise<{ sheets: Sheet[]; hidden: string[] }> {
  const { readPart, has } = await openArchive(bytes, file);
  const { listed, is1904 } = await readPart("xl/workbook.xml", contentsOf);
  const parts = await readPart("xl/_rels/workbook.xml.rels", partsOf);
  const readOptional = async <Result>(type: string, parse: (xml: string) => Result) => {
    const path = [...parts.values()].find((part) => part.type === type)?.path;
    return path !== undefined && has(path) ? readPart(path, parse) : parse("");
  };
  const strings = await readOptional("sharedStrings", sharedStringsOf);
  const styles = await readOptional("styles", (xml) => stylesOf(xml, is1904));

  let cells = 0;
  const countCells = (more: number) => {
    cells += more;
    if (cells > INPUT_LIMITS.cells) throw tooManyCells(file);
  };
  const sheets: Sheet[] = [];
  for (const { name, id, isHidden } of listed) {
    const part = parts.get(id);
    // A sheet may also be a chart.
    if (isHidden || part?.type !== "worksheet") continue;
    sheets.push(await readPart(part.path, (xml) => sheetOf(xml, name, { strings, styles, is1904, countCells })));
  }
  return { sheets, hidden: listed.filter(({ isHidden }) => isHidden).map(({ name }) => name) };
}

async function openArchive(bytes: Buffer, file: string) {
  const checkSize = (unpackedBytes: number) => {
    if (unpackedBytes <= INPUT_LIMITS.spreadsheetBytes) return;
    const problem = `unpacks to more than the limit of ${INPUT_LIMITS.spreadsheetBytes / 1e6} MB`;
    throw new InputError({ file, problem, remedy: "Copy the table alone to a new workbook, or save it as CSV." });
  };
  const zip = await yauzl.fromBufferPromise(bytes);
  const entries = new Map<string, yauzl.Entry>();
  let declaredBytes = 0;
  for await (const entry of zip.eachEntry()) {
    declaredBytes += entry.uncompressedSize;
    checkSize(declaredBytes);
    entries.set(entry.fileName, entry);
  }

  // Counted again, since any number of sheets can name the same part.
  let readBytes = 0;
  const readPart: ReadPart = async (path, parse) => {
    const entry = entries.get(path);
    if (entry === undefined) throw new Error(`${path} is missing`);
    readBytes += entry.uncompressedSize;
    checkSize(readBytes);
    try {
      // The stream fails if an entry holds more than it declares.
      return parse((await buffer(await zip.openReadStreamPromise(entry))).toString());
    } catch (cause) {
      throw cause instanceof InputError ? cause : new Error(`${path}: ${messageOf(cause)}`, { cause });
    }
  };
  return { readPart, has: (path: string) => entries.has(path) };
}

function contentsOf(xml: string) {
  const listed: { name: string; id: string | undefined; isHidden: boolean }[] = [];
  let is1904 = false;
  walkXml(xml, {
    open(element, attributes, parent) {
      const { name = "", state, date1904 } = attributes;
      // Excel writes a second `workbookPr` among its extensions.
      if (element === "workbookPr" && parent === "workbook") is1904 = date1904 === "1" || date1904 === "true";
      if (element !== "sheet" || parent !== "sheets") return;
      const id = Object.entries(attributes).find(([key]) => withoutPrefix(key) === "id")?.[1];
      listed.push({ name, id, isHidden: state === "hidden" || state === "veryHidden" });
    },
  });
  return { listed, is1904 };
}

/** The workbook's parts by id. Only a type's last word is the same in the strict and the transitional format. */
function partsOf(xml: string) {
  const parts = new Map<string | undefined, { type: string; path: string }>();
  walkXml(xml, {
    open(element, { Id, Type = "", Target = "" }) {
      if (element !== "Relationship") return;
      parts.set(Id, { type: posix.basename(Type), path: posix.resolve("/xl", Target).slice(1) });
    },
  });
  return parts;
}
