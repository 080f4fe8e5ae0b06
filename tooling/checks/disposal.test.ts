// `await using` works on everything with a `close()` or a `cleanup()` that a public entry hands out.
import ts from "typescript";
import { expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { PUBLIC_ENTRIES } from "../workspace.ts";
import { programOf } from "./compiler.ts";

const WRONG = repositoryPath("tooling/wrong.ts");
const WRONG_CODE = `
  export class Leaky { cleanup() {} }
  export const open = async () => ({ session: () => ({ close() {} }) });
  export const fine = () => ({ close() {}, async [Symbol.asyncDispose]() {} });`;

const program = programOf([WRONG, ...PUBLIC_ENTRIES.map(({ source }) => source)], new Map([[WRONG, WRONG_CODE]]));
const checker = program.getTypeChecker();

const exportedValues = (file: string) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)
    .map((symbol) => ({ name: symbol.name, type: checker.getTypeOfSymbol(symbol) }));

const isPublicMember = ({ name, declarations = [] }: ts.Symbol) =>
  !name.startsWith("#") &&
  declarations.some((declaration) => !declaration.getSourceFile().fileName.includes("/node_modules/"));

const isDisposable = (type: ts.Type) =>
  checker.getPropertiesOfType(type).some(({ name }) => name.startsWith("__@asyncDispose"));

/** The ways from a value, by calls and members, to something that must be closed and cannot be disposed of. */
function leaksFrom(path: string, given: ts.Type, seen = new Set<ts.Type>()): string[] {
  const type = checker.getAwaitedType(given) ?? given;
  if (seen.has(type)) return [];
  seen.add(type);
  if (type.isUnion()) return type.types.flatMap((each) => leaksFrom(path, each, seen));
  const members = checker.getPropertiesOfType(type).filter(isPublicMember);
  const closes = members.some(
    ({ name, flags }) => /^(close|cleanup)$/.test(name) && !(flags & ts.SymbolFlags.Optional),
  );
  // What a type parameter stands for is the caller's own.
  if (type.flags & ts.TypeFlags.TypeParameter) return [];
  return [
    ...(closes && !isDisposable(type) ? [path] : []),
    ...[...type.getCallSignatures(), ...type.getConstructSignatures()].flatMap((signature) =>
      leaksFrom(`${path}()`, signature.getReturnType(), seen),
    ),
    ...members.flatMap((member) => leaksFrom(`${path}.${member.name}`, checker.getTypeOfSymbol(member), seen)),
  ];
}

const leaksIn = (file: string) => exportedValues(file).flatMap(({ name, type }) => leaksFrom(name, type));

test("the check finds a class and a nested result that cannot be disposed of", () => {
  expect(leaksIn(WRONG)).toEqual(["Leaky()", "open().session()"]);
});

const EXCUSED = [
  // Subclasses override it with the released return type. The backend itself is disposable.
  "WhisperASRBackend().loadModel()",
  // It is disposable at run time. Its type is `Runner`, so that a variable can hold any other runner too.
  "childProcessRunner().open()",
];

test("every public class and return type that must be closed is disposable", () => {
  const leaks = new Set(PUBLIC_ENTRIES.flatMap(({ source }) => leaksIn(source)));
  expect([...leaks].filter((path) => !EXCUSED.includes(path))).toEqual([]);
});

// `close` is optional in a `Metric`, so only a metric that has been made shows whether it has one.
test("every metric or preparation that has a `close` is disposable, at run time and by its type", async () => {
  const { source } = PUBLIC_ENTRIES.find(({ specifier }) => specifier === "openstbench")!;
  const factories: Record<string, (options?: object) => object> = await import(source);
  const needed: Record<string, object> = { latencyMetric: { id: "al" }, throughAsr: factories.cometMetric!() };
  const closable = exportedValues(source)
    .filter(({ name }) => /^(?!describe|find|assert|custom)\w+Metric$|^transcription$|^throughAsr$/.test(name))
    .map(({ name, type }) => ({
      name,
      type: type.getCallSignatures()[0]!.getReturnType(),
      made: factories[name]!(needed[name]),
    }))
    .filter(({ made }) => "close" in made);
  expect(closable.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["cometMetric", "utmosMetric", "transcription"]),
  );
  expect(
    closable.filter(({ made, type }) => !(Symbol.asyncDispose in made && isDisposable(type))).map(({ name }) => name),
  ).toEqual([]);
});
