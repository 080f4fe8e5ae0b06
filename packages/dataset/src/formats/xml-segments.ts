import { InputError } from "@openstbench/core";
import { decodeXML } from "entities/decode";
import { Parser } from "htmlparser2";
import { INPUT_LIMITS } from "../limits.ts";
import { checkRowCount } from "../table.ts";

export type Element = { readonly name: string; readonly attributes: Readonly<Record<string, string>> };

/** A `<seg>`, with the elements around it from the outermost on. */
export type Segment = {
  readonly id: string | undefined;
  readonly text: string;
  readonly line: number;
  readonly within: readonly Element[];
};

/** SGML leaves such elements as `<p>` open, so only these are followed. */
const STRUCTURE = /^(dataset|collection|doc|src|ref|hyp|supplemental|(src|ref|tst)set)$/;

/** A tag within a segment, such as `<unk>`, is text, as it is to sacreBLEU. */
function textOf(markup: string): string {
  const parts = markup.split(/<!\[CDATA\[|\]\]>/);
  const decoded = parts.map((part, index) => (index % 2 === 1 ? part : decodeXML(part)));
  return decoded
    .join("")
    .replace(/[ \t\n\r]+/g, " ")
    .trim();
}

/**
 * The segments of a file. Campaigns' files are often not well formed (a bare `&`, attributes without quotes), so the
 * parser is a forgiving one. It reads no DTD, and so knows only XML's five entities and numbered characters.
 */
export function segmentsOf(text: string, file: string): Segment[] {
  const segments: Segment[] = [];
  let within: readonly Element[] = [];
  let open: { id: string | undefined; start: number; line: number } | undefined;
  let [depth, line, nextBreak] = [0, 1, text.indexOf("\n")];

  function currentLine(): number {
    for (; nextBreak !== -1 && nextBreak < parser.startIndex; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    return line;
  }
  function fail(problem: string, remedy: string, at = currentLine()): never {
    throw new InputError({ file, line: at, problem, remedy });
  }
  const notClosed = (at: number) =>
    fail("this <seg> is not closed", "End it with </seg>, and write a < within its text as &lt;.", at);

  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > INPUT_LIMITS.xmlDepth) {
          fail(`elements are nested deeper than the limit of ${INPUT_LIMITS.xmlDepth} levels`, "Close those above.");
        }
        if (name === "seg") {
          if (open) notClosed(open.line);
          open = { id: attributes.id, start: parser.endIndex + 1, line: currentLine() };
        } else if (!open && STRUCTURE.test(name)) {
          if (within.some((it) => it.name === name))
            fail(`this <${name}> is within another`, `Close that with </${name}>.`);
          within = [...within, { name, attributes }];
        }
      },
      onclosetag(name, isImplied) {
        depth--;
        if (name === "seg" && open) {
          const isEmptyTag = text.startsWith("/>", open.start - 2);
          if (isImplied && !isEmptyTag) notClosed(open.line);
          const markup = isEmptyTag ? "" : text.slice(open.start, text.lastIndexOf("</", parser.endIndex));
          checkRowCount(segments.push({ id: open.id, text: textOf(markup), line: open.line, within }), file);
          open = undefined;
        } else if (!open && STRUCTURE.test(name)) {
          if (isImplied && hasEnded) fail(`the file ends within <${name}>`, "Check that it was written to its end.");
          within = within.slice(0, -1);
        }
      },
      onprocessinginstruction(_, data) {
        if (/(^|<)!entity\s/i.test(data)) {
          fail("it declares entities, which are never expanded", "Write their text in their place.");
        }
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  let hasEnded = false;
  parser.write(text);
  hasEnded = true;
  parser.end();
  return segments;
}
