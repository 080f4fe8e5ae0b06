// The root's manifest is the one that a git install and `npm pack` show, and changesets leaves it alone.
import { readFileSync, writeFileSync } from "node:fs";
import { repositoryPath } from "../paths.ts";
import { packageNamed } from "../workspace.ts";

const file = repositoryPath("package.json");
const { version } = packageNamed("openstbench")!.manifest;
writeFileSync(file, `${JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), version }, null, 2)}\n`);
