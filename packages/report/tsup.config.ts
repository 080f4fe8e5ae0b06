import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { preset } from "../../tooling/tsup-preset.ts";

/** The page carries these libraries wherever it is sent, and so carries their licences. */
const LICENCES = {
  "Apache ECharts": ["echarts/NOTICE", "echarts/LICENSE", "echarts/licenses/LICENSE-d3"],
  ZRender: [`${realpathSync("node_modules/echarts")}/../zrender/LICENSE`],
  jsdiff: ["diff/LICENSE"],
};

const notices = Object.entries(LICENCES).flatMap(([name, files]) => [
  name,
  ...files.map((file) =>
    readFileSync(resolve("node_modules", file), "utf8").replaceAll("*/", "* /").replaceAll("\r", ""),
  ),
]);

export default preset({
  async onSuccess() {
    // Packages build side by side, so the page takes its siblings' code from their source.
    const shared = {
      outdir: "dist",
      bundle: true,
      conditions: ["@openstbench/source"],
      minify: true,
      target: "es2023",
      banner: { js: `/*! ${notices.join("\n\n")}*/` },
    };
    await build({ ...shared, entryPoints: { page: "page/main.ts", style: "page/style.css" } });
    // The same drawings, for Node.
    await build({ ...shared, entryPoints: ["page/figures.ts"], format: "esm" });
  },
});
