import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import { COLUMNS } from "../../packages/core/src/fields.ts";
import { COMMAND_LINE_WORDS } from "../../packages/openstbench/src/cli/option-words.ts";
import { createProgram } from "../../packages/openstbench/src/cli/program.ts";
import { KINDS, setSchema } from "../../packages/suite/src/file/schema.ts";
import { SUITE_WORDS } from "../../packages/suite/src/option-words.ts";
import { repositoryPath } from "../paths.ts";

type Command = ReturnType<typeof createProgram>;

const commandsOf = (command: Command): Command[] => [command, ...command.commands.flatMap(commandsOf)];
const pathOf = (command: Command): string => (command.parent ? `${pathOf(command.parent)} ` : "") + command.name();

const COMMANDS = commandsOf(createProgram("0"));
const FLAGS = new Set(COMMANDS.flatMap(({ options }) => options.map(({ long }) => long)));
const flagsIn = (text: string) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];

/** The command line's own code, and the table of fields, from which it makes the inputs' flags. */
const FRONT_END = /^openstbench\/src\/(cli\.ts|cli\/|commands\/|bench\/)|^core\/src\/fields\.ts/;

const LIBRARY_FILES = readdirSync(repositoryPath("packages")).flatMap((name) =>
  readdirSync(repositoryPath("packages", name, "src"), { recursive: true, encoding: "utf8" })
    .map((file) => `${name}/src/${file.replaceAll("\\", "/")}`)
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !FRONT_END.test(file)),
);

function stringsIn(node: ts.Node): string[] {
  const found = ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) ? [node.text] : [];
  node.forEachChild((child) => void found.push(...stringsIn(child)));
  return found;
}

/** The strings that match, each with its file. Only a file that may hold one is parsed. */
const libraryStrings = (holds: (text: string, file: string) => boolean) =>
  LIBRARY_FILES.flatMap((file) => {
    const source = readFileSync(repositoryPath("packages", file), "utf8");
    if (!holds(source, file)) return [];
    const strings = stringsIn(ts.createSourceFile(file, source, ts.ScriptTarget.Latest));
    return strings.filter((text) => holds(text, file)).map((text) => `${file}: ${text}`);
  });

test("no library names a flag, but asks optionWord()", () => {
  expect(LIBRARY_FILES).toContain("dataset/src/pairing/pair.ts");
  expect(libraryStrings((text) => flagsIn(text).some((flag) => FLAGS.has(flag)))).toEqual([]);
});

test("only the package that has the commands tells its user to run one", () => {
  const advises = (text: string) => COMMANDS.slice(1).some((command) => text.includes(`"${pathOf(command)}`));
  expect(libraryStrings((text, file) => !file.startsWith("openstbench/") && advises(text))).toEqual([]);
});

test("each of the command line's words is one of its flags or commands", () => {
  const isReal = (word: string) =>
    flagsIn(word).length > 0
      ? flagsIn(word).every((flag) => FLAGS.has(flag))
      : COMMANDS.some((command) => word === `"${pathOf(command)}"`);
  expect(Object.values(COMMAND_LINE_WORDS).filter((word) => !isReal(word))).toEqual([]);
});

test("each of a suite's words is one of its keys, or a manifest's column", () => {
  const schemas = [setSchema, ...Object.values(KINDS), KINDS.outputs.shape.outputs.valueType];
  const real: string[] = [...schemas.flatMap(({ shape }) => Object.keys(shape)), ...Object.values(COLUMNS)];
  expect(Object.values(SUITE_WORDS).filter((word) => !real.includes(word))).toEqual([]);
});
