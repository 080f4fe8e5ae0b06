import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { fewChunks } from "../../tooling/few-chunks.ts";
import { preset } from "../../tooling/tsup-preset.ts";

/** A bundle carries its libraries wherever it is sent, and so carries their licences. */
function licencesOf(...libraries: string[]) {
  const texts = libraries.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
  return { js: `/*! ${texts.join("\n")}*/` };
}

export default preset({
  esbuildPlugins: [fewChunks({ src: ["src/index.ts"] })],
  async onSuccess() {
    // Packages build side by side, so the page takes its siblings' code from their source.
    const shared = {
      outdir: "dist",
      bundle: true,
      conditions: ["@openstbench/source"],
      minify: true,
      target: "es2023",
    };
    const entryPoints = { page: "page/main.tsx", style: "page/styles/all.css" };
    await build({ ...shared, entryPoints, banner: licencesOf("preact", "d3-array") });
    // The same drawings, for Node.
    const banner = licencesOf("preact", "preact-render-to-string", "d3-array");
    await build({ ...shared, entryPoints: ["page/figures.ts"], format: "esm", banner });
  },
});
