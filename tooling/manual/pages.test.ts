import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { programOf } from "../checks/compiler.ts";
import { repositoryPath } from "../paths.ts";
import { PACKAGES } from "../workspace.ts";
import { blocksOf, FENCED, handWritten, type Page, pagesIn, readPage } from "./pages.ts";

const pages = pagesIn("", "docs", "docs/guides", "examples", ...PACKAGES.map(({ folder }) => `packages/${folder}`));

/** The faults of each TypeScript block, taken alone as a module, by page and line. */
function typeFaults(some: readonly Page[]): string[] {
  const blocks = some.flatMap((page) =>
    blocksOf(page).flatMap((block) => (/^(ts|typescript)$/.test(block.language) ? { ...block, name: page.name } : [])),
  );
  // From tooling/, every package can be imported by its name.
  const paths = blocks.map((_, index) => repositoryPath("tooling", `block-${index}.ts`));
  const program = programOf(paths, new Map(paths.map((path, index) => [path, `${blocks[index]!.code}export {};`])));
  return blocks.flatMap(({ name, fenceLine }, index) => {
    const file = program.getSourceFile(paths[index]!)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((fault) => {
      const line = fenceLine + 1 + file.getLineAndCharacterOfPosition(fault.start ?? 0).line;
      return `${name}:${line}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`;
    });
  });
}

test("every TypeScript block in the docs type-checks, and a wrong one would not", () => {
  const wrong = { name: "wrong.md", text: '# A\n```ts\nimport { bleu } from "@openstbench/bleu";\nbleu(1);\n```\n' };
  expect(typeFaults([wrong, ...pages])).toEqual([expect.stringMatching(/^wrong\.md:4: Argument of type 'number'/)]);
});

/** As GitHub names them. */
const anchorsOf = (text: string) =>
  [...text.replace(FENCED, "").matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every link within the repository leads somewhere", () => {
  const broken = pages.flatMap(({ name, text }) =>
    [...text.replace(FENCED, "").matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? repositoryPath(dirname(name), file) : repositoryPath(name);
        return !existsSync(target) || (anchor && !anchorsOf(readFileSync(target, "utf8")).includes(anchor));
      })
      .map(([link]) => `${name}: ${link.slice(2, -1)}`),
  );
  expect(broken).toEqual([]);
});

test("the Chinese README has the English one's commands, table and links", () => {
  const [english, chinese] = ["README.md", "README.zh.md"].map(readPage).map((page) => ({
    code: blocksOf(page).map(({ code }) => code),
    links: page.text.match(/\]\((?!README)[^)]+\)/g),
  }));
  expect(chinese).toEqual(english);
});

test("the hand-written manual stays within 20,700 words", () => {
  const manual = [readPage("README.md"), ...pagesIn("docs", "docs/guides")];
  expect(manual.flatMap((page) => handWritten(page).match(/\S+/g) ?? []).length).toBeLessThanOrEqual(20_700);
});
