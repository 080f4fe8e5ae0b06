import { readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import { createProgram } from "../../packages/openstbench/src/cli/program.ts";
import { PUBLIC_ENTRIES } from "../workspace.ts";
import { programOf } from "./compiler.ts";

type Command = ReturnType<typeof createProgram>;

function namesOf(file: ts.SourceFile, checker: ts.TypeChecker): string[] {
  const names = checker.getExportsOfModule(checker.getSymbolAtLocation(file)!).map((symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const mark = symbol.declarations?.some(ts.getJSDocDeprecatedTag) ? " (deprecated)" : "";
    return `${target.flags & ts.SymbolFlags.Value ? "" : "type "}${symbol.name}${mark}`;
  });
  return names.sort();
}

/** A list for each command: its arguments, and its flags with the values that they take. */
function flagListsOf(command: Command, path: string): string[][] {
  const flags = command.options.map(({ flags, argChoices }) =>
    [flags, argChoices?.join("|")].filter(Boolean).join(" "),
  );
  const own = [`$ ${path}`, ...command.registeredArguments.map((argument) => argument.name()), ...flags.sort()];
  return [own, ...command.commands.flatMap((sub) => flagListsOf(sub, `${path} ${sub.name()}`))];
}

test("the public names and flags are the recorded ones (`pnpm names` records a change)", async () => {
  const program = programOf(PUBLIC_ENTRIES.map(({ source }) => source));
  const lists = [
    ...PUBLIC_ENTRIES.map(({ specifier, source }) => [
      specifier,
      ...namesOf(program.getSourceFile(source)!, program.getTypeChecker()),
    ]),
    ...flagListsOf(createProgram("0"), "openstbench"),
  ];
  await expect(`${lists.map((list) => list.join("\n  ")).join("\n\n")}\n`).toMatchFileSnapshot("public-names.txt");
});

test("no public entry uses `export *`, which would publish a name that nobody chose to", () => {
  expect(PUBLIC_ENTRIES.filter(({ source }) => /^export (type )?\*/m.test(readFileSync(source, "utf8")))).toEqual([]);
});
