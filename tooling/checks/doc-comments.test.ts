import { relative } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { PUBLIC_ENTRIES } from "../workspace.ts";
import { programOf } from "./compiler.ts";

const WRONG = repositoryPath("tooling/wrong.ts");
const WRONG_CODE = `
  // An editor does not show this.
  export const value = 1;
  /** */
  export type Type = 1;
  /** Said. */
  export function fine() {}
  const old = 1;
  export {
    /** @deprecated */ old,
  };`;

const program = programOf([WRONG, ...PUBLIC_ENTRIES.map(({ source }) => source)], new Map([[WRONG, WRONG_CODE]]));
const checker = program.getTypeChecker();

/** Each as the file that declares it, and its name. */
function undocumentedIn(entry: string): string[] {
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!).flatMap((symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const isDeprecated = symbol.declarations?.some(ts.getJSDocDeprecatedTag);
    if (isDeprecated || ts.displayPartsToString(target.getDocumentationComment(checker)).trim()) return [];
    return `${relative(repositoryPath(), target.declarations![0]!.getSourceFile().fileName).replaceAll("\\", "/")} ${symbol.name}`;
  });
}

test("the check finds a value and a type with no doc comment", () => {
  expect(undocumentedIn(WRONG)).toEqual(["tooling/wrong.ts value", "tooling/wrong.ts Type"]);
});

test("every public export that is not deprecated has a doc comment", () => {
  expect([...new Set(PUBLIC_ENTRIES.flatMap(({ source }) => undocumentedIn(source)))].sort()).toEqual([]);
});
