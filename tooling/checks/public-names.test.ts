import ts from "typescript";
import { expect, test } from "vitest";
import { entryPoints, PACKAGES } from "../workspace.ts";
import { programOf } from "./compiler.ts";

/** Where all of another package is passed on, that is one line: its names are listed under its own heading. */
function namesOf(file: ts.SourceFile, checker: ts.TypeChecker): string[] {
  const exportsOf = (module: ts.Node) => checker.getExportsOfModule(checker.getSymbolAtLocation(module)!);
  const passedOn = file.statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause, moduleSpecifier }) => (exportClause ? [] : [moduleSpecifier as ts.StringLiteral]))
    .filter(({ text }) => !text.startsWith("."));
  const foreign = new Set(passedOn.flatMap(exportsOf));
  const own = exportsOf(file)
    .filter((symbol) => !foreign.has(symbol))
    .map((symbol) => {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return target.flags & ts.SymbolFlags.Value ? symbol.name : `type ${symbol.name}`;
    });
  return [...passedOn.map(({ text }) => `* from ${text}`), ...own].sort();
}

test("the public names are the recorded ones (`pnpm names` records a change)", async () => {
  const entries = PACKAGES.flatMap(entryPoints);
  const program = programOf(entries.map(({ source }) => source));
  const lists = entries.map(({ specifier, source }) =>
    [specifier, ...namesOf(program.getSourceFile(source)!, program.getTypeChecker())].join("\n  "),
  );
  await expect(`${lists.join("\n\n")}\n`).toMatchFileSnapshot("public-names.txt");
});
