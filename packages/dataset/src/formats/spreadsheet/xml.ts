import { Parser } from "htmlparser2";

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements are named without their namespace prefix, which writers choose freely. */
export type Visitor = {
  readonly open?: (name: string, attributes: Attributes, parent: string | undefined) => void;
  readonly text?: (text: string, parent: string | undefined) => void;
  readonly close?: (name: string) => void;
};

/** Real parts nest about ten deep, and the parser's time per element grows with the depth. */
const MAX_DEPTH = 64;

export const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Walks one part of a workbook. The parser forgives broken XML, which here would lose cells in silence. */
export function walkXml(xml: string, { open, text, close }: Visitor): void {
  // XML reads every line end as a line feed. Excel on Windows writes CRLF within a cell.
  const source = xml.replace(/\r\n?/g, "\n");
  const path: string[] = [];
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = withoutPrefix(tag);
        open?.(name, attributes, path.at(-1));
        if (path.push(name) > MAX_DEPTH) throw new Error(`elements are nested deeper than ${MAX_DEPTH}`);
      },
      ontext: (piece) => text?.(piece, path.at(-1)),
      onclosetag(tag, isImplied) {
        if (isImplied && !source.startsWith("/>", parser.endIndex - 1)) throw new Error(`<${tag}> is not closed`);
        const name = path.pop()!;
        close?.(name);
      },
      onprocessinginstruction(name) {
        if (name.startsWith("!")) throw new Error("a workbook may not declare a document type or entities");
      },
    },
    { xmlMode: true },
  );
  parser.write(source);
  if (path.length > 0) throw new Error(`<${path.at(-1)}> is not closed`);
}
