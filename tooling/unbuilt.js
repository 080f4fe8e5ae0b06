// The root's `postpack` script. It puts back the files that git keeps in bundle/. They are all that a user gets
// when `prepare` did not run, and then no script of ours can speak: so each entry says what happened.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const MESSAGE =
  "openstbench was not built, because it was installed or packed with scripts ignored, or not by npm. " +
  "Uninstall it, and repeat the npm command with --ignore-scripts=false. In a clone, use the README's command.";

const NOTE = "// Written by tooling/unbuilt.js. The build replaces it.";

const COMMAND = `#!/usr/bin/env node\n${NOTE}\nconsole.error("error: ${MESSAGE}");\nprocess.exit(3);\n`;
const COMMON_JS = `${NOTE}\nthrow new Error("${MESSAGE}");\n`;
// A `throw` would come too late: Node first finds that the names which the user imports are missing.
const MODULE = `${NOTE}\nimport "# ${MESSAGE}";\n`;

const { bin, exports } = JSON.parse(readFileSync("package.json", "utf8"));
rmSync("bundle", { recursive: true, force: true });
mkdirSync("bundle/dist", { recursive: true });
writeFileSync(bin.openstbench, COMMAND, { mode: 0o755 });
for (const entry of Object.values(exports)) {
  writeFileSync(entry.default, MODULE);
  writeFileSync(entry.require, COMMON_JS);
}
