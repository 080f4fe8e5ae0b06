/** The files behind the `require` condition. They hold no copy of the code, so each module has one instance. */
import { writeFileSync } from "node:fs";
import { basename } from "node:path";

/**
 * Node never runs this, since it takes `module-sync`, and a bundler follows the plain `require`. Jest has a `require` of
 * its own that cannot read ES modules. It also stands in for `process` and `node:module`, hence the way through `vm`.
 */
const code = (file: string) => `try {
  module.exports = require("${file}");
} catch (error) {
  // Jest cannot require an ES module, so Node does.
  if (error.name !== "SyntaxError" && error.code !== "ERR_REQUIRE_ESM") throw error;
  const node = process.getBuiltinModule("vm").runInThisContext("process");
  module.exports = { __esModule: true, ...node.getBuiltinModule("module").createRequire(__filename)("${file}") };
}
`;

/** Not a copy of the types either, or a class from `import` would not be the class from `require`. */
const types = (file: string) => `// @ts-ignore: "module": "node16" does not know that Node can require an ES module.
export * from "${file}";
`;

/** `entry` is a built module's path without its extension. */
export function writeCommonJs(entry: string): void {
  const file = `./${basename(entry)}.js`;
  writeFileSync(`${entry}.cjs`, code(file));
  writeFileSync(`${entry}.d.cts`, types(file));
}
