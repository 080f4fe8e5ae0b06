import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Run } from "@openstbench/core";
import { builtFile } from "./built-file.ts";
import { type PageRoom, pageData } from "./page-data.ts";
import type { Tables } from "./score-table.ts";
import { tabulate } from "./tabulate.ts";
import { terminalTable } from "./terminal.ts";
import { oneLine } from "./terminal-text.ts";

const built = (name: string) => readFileSync(builtFile(name), "utf8");

const htmlText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const dataBlock = ([id, data]: [string, unknown]) =>
  `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;

/** `blocks` is the data for the page's script, by id. `tables` stand in where scripts are off. */
export function pageHtml(systems: readonly string[], tables: Tables, blocks: Iterable<[string, unknown]>): string {
  const script = built("page.js");
  // Whatever a sample holds, the browser runs only this script and asks the network for nothing but linked clips.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "media-src data: file: 'self'",
  ].join("; ");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>OpenSTBench: ${htmlText(systems.map(oneLine).join(", "))}</title>
<link rel="icon" href="data:,">
<style>${built("style.css")}</style>
</head>
<body>
<noscript><p>Charts and samples need JavaScript.</p><pre>${htmlText(terminalTable(tables, 100, false))}</pre></noscript>
${Array.from(blocks, dataBlock).join("\n")}
<script>${script}</script>
</body>
</html>
`;
}

export function runHtml(run: Run, room: PageRoom): string {
  const systems = run.result.systems.map(({ name }) => name);
  return pageHtml(systems, tabulate(run.result), [["data", pageData(run, room)]]);
}
