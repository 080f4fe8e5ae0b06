// `pnpm docs:api [FOLDER]`: builds the reference of every public entry from the sources, by default in `api/`.
import { resolve } from "node:path";
import {
  Application,
  Comment,
  CommentTag,
  type Context,
  Converter,
  type DeclarationReflection,
  makeRecursiveVisitor,
  type ReferenceType,
  ReflectionKind,
} from "typedoc";
import ts from "typescript";
import { repositoryPath } from "./paths.ts";
import { PACKAGES, PUBLIC_ENTRIES } from "./workspace.ts";

const text = (words: string) => [{ kind: "text" as const, text: words }];

function markDeprecated(reflection: DeclarationReflection): void {
  // A function's page shows the comments of its signatures.
  for (const described of reflection.signatures ?? [reflection]) {
    described.comment ??= new Comment();
    if (described.comment.getTag("@deprecated")) continue;
    const why = "It was meant for the sibling packages. It is kept, but new code should do without it.";
    described.comment.blockTags.push(new CommentTag("@deprecated", text(why)));
  }
}

/** Gives each module its import name, and each name the mark that stands in its export list. */
function describeEntries(context: Context): void {
  for (const module of context.project.getChildrenByKind(ReflectionKind.Module)) {
    const symbol = context.getSymbolFromReflection(module)!;
    const file = resolve(symbol.declarations![0]!.getSourceFile().fileName);
    module.name = PUBLIC_ENTRIES.find(({ source }) => source === file)!.specifier;
    const description = PACKAGES.find(({ manifest }) => manifest.name === module.name)?.manifest.description;
    if (description) module.comment = new Comment(text(description));
    for (const exported of context.checker.getExportsOfModule(symbol)) {
      if (!exported.declarations?.some(ts.getJSDocDeprecatedTag)) continue;
      for (const child of module.children ?? []) if (child.name === exported.name) markDeprecated(child);
    }
  }
}

function unresolvedTypes({ project }: Context): ReferenceType[] {
  const found: ReferenceType[] = [];
  const visitor = makeRecursiveVisitor({ reference: (type) => void found.push(type) });
  for (const reflection of Object.values(project.reflections)) {
    if (reflection.isDeclaration() || reflection.isSignature() || reflection.isParameter())
      reflection.type?.visit(visitor);
    if (reflection.isDeclaration()) for (const type of reflection.extendedTypes ?? []) type.visit(visitor);
    if (reflection.isTypeParameter()) for (const type of [reflection.type, reflection.default]) type?.visit(visitor);
  }
  return found.filter((type) => !type.reflection && !type.refersToTypeParameter);
}

/** Public types are built from some that are not exported. Without pages for those, their members would show nowhere. */
function addSupportingTypes(context: Context): void {
  const module = context.createDeclarationReflection(ReflectionKind.Module, undefined, undefined, "Supporting types");
  module.comment = new Comment(text("Parts of the public types. These names cannot be imported, and may change."));
  context.finalizeDeclarationReflection(module);
  const added = new Set<ts.Symbol>();
  // Those that are added may name others in turn.
  for (let before = -1; before < added.size; ) {
    before = added.size;
    for (const { symbolId } of unresolvedTypes(context)) {
      const file = symbolId?.fileName && context.program.getSourceFile(symbolId.fileName);
      if (!file || file.fileName.includes("/node_modules/")) continue;
      const meaning = ts.SymbolFlags.Type | ts.SymbolFlags.Value;
      const local = context.checker.resolveName(symbolId.qualifiedName, file, meaning, true);
      const symbol = local && context.checker.getExportSymbolOfSymbol(local);
      if (!symbol || added.has(symbol)) continue;
      added.add(symbol);
      context.converter.convertSymbol(context.withScope(module), symbol);
    }
  }
}

// A name has its page under the first entry that exports it, and the others link to that. So the umbrella comes last.
const isUmbrella = (specifier: string) => !specifier.startsWith("@");
const entries = PUBLIC_ENTRIES.toSorted((a, b) => Number(isUmbrella(a.specifier)) - Number(isUmbrella(b.specifier)));

const app = await Application.bootstrap({
  name: "OpenSTBench",
  entryPoints: entries.map(({ source }) => source.replaceAll("\\", "/")),
  // Its export condition leads to the sources, so nothing needs to be built.
  tsconfig: repositoryPath("tsconfig.json"),
  skipErrorChecking: true,
  readme: "none",
  disableSources: true,
  excludeExternals: true,
  excludeProtected: true,
  groupReferencesByType: true,
  useFirstParagraphOfCommentAsSummary: true,
  hideGenerator: true,
});
app.converter.on(
  Converter.EVENT_RESOLVE_BEGIN,
  (context) => {
    context.setActiveProgram(context.programs[0]);
    describeEntries(context);
    addSupportingTypes(context);
    context.setActiveProgram(undefined);
  },
  1000,
);

const project = await app.convert();
if (project) {
  app.validate(project);
  await app.generateDocs(project, resolve(process.argv[2] ?? repositoryPath("api")));
}
if (!project || app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;
