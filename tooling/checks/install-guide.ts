/** The commands and settings of docs/install.md, so that the tests run what a reader is told to. */
import { readFileSync } from "node:fs";
import { repositoryPath } from "../paths.ts";

const GUIDE = readFileSync(repositoryPath("docs/install.md"), "utf8");

/** The first group of `pattern`. */
export function fromGuide(pattern: RegExp): string {
  const found = pattern.exec(GUIDE)?.[1];
  if (found === undefined) throw new Error(`docs/install.md has nothing like ${pattern}`);
  return found;
}

/** The line that installs the tarballs, from the table's row for that package manager. */
export const installLine = (manager: string) => fromGuide(new RegExp(`^\\| ${manager} +\\| \`(.+?)\``, "m"));

/** The lines of the first shell block under a heading. */
export const linesUnder = (heading: string) =>
  fromGuide(new RegExp(`^## ${heading}\n[^]*?^\`\`\`sh\n([^]*?)\n\`\`\``, "m")).split("\n");
