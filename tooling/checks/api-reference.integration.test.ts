import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryPath } from "../paths.ts";
import { folderWith } from "../testing/folders.ts";
import { PUBLIC_ENTRIES } from "../workspace.ts";

test("the reference builds with no warning, and has every public entry under its import name", () => {
  const folder = folderWith();
  const args = ["--import", "tsx", "tooling/api-reference.ts", folder];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: repositoryPath(), encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });

  const pages = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html"));
  const html = (name: string) => readFileSync(join(folder, name), "utf8");
  const words = (name: string) => html(name).replace(/<[^>]*>/g, "");
  const modules = pages
    .filter((name) => name.startsWith("modules"))
    .map((name) => /<title>(.*?) \|/.exec(html(name))![1]);
  expect(modules.sort()).toEqual([...PUBLIC_ENTRIES.map(({ specifier }) => specifier), "Supporting types"].sort());

  expect(words("functions/_openstbench_utmos.utmosMetric.html")).toContain("The mean UTMOS of the target clips.");
  expect(html("modules/openstbench.html")).toContain('href="../functions/_openstbench_bleu.bleu.html"');
  // An option that comes from a type which is not exported.
  expect(words("types/Supporting_types.EvaluatorOptions.html")).toContain("per-sample results are kept");

  const isMarked = (name: string) => /<h1 class="deprecated">/.test(html(name));
  const marked = ["functions/_openstbench_core.hasField.html", "classes/_openstbench_runtime_graph.Graph.html"];
  expect([...marked, "functions/_openstbench_core.isSkip.html"].filter(isMarked)).toEqual(marked);

  expect(pages.filter((name) => html(name).includes(repositoryPath()))).toEqual([]);
});
