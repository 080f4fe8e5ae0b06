/** The repository's Markdown pages, for the tests that hold them to the product. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath } from "../paths.ts";

export type Page = { readonly name: string; readonly text: string };

/** Below this line, a page is written by `pnpm manual`. */
export const GENERATED_MARK = "<!-- The rest is generated from the definitions: pnpm manual -->\n";

export const FENCED = /^( *)```(\w*)\n(.*?)^\1```/gms;

export const readPage = (name: string): Page => ({ name, text: readFileSync(repositoryPath(name), "utf8") });

export const pagesIn = (...folders: readonly string[]): Page[] =>
  folders.flatMap((folder) =>
    readdirSync(repositoryPath(folder))
      .filter((name) => name.endsWith(".md") && name !== "CHANGELOG.md")
      .map((name) => readPage(join(folder, name))),
  );

export const handWritten = ({ text }: Page) => text.split(GENERATED_MARK)[0]!;

export const blocksOf = ({ text }: Page) =>
  [...text.matchAll(FENCED)].map(({ 2: language, 3: code, index }) => ({
    language: language!,
    code: code!,
    fenceLine: text.slice(0, index).split("\n").length,
  }));
