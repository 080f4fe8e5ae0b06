import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Run } from "@openstbench/core";
import { pageData } from "./page-data.ts";
import { terminalTable } from "./terminal.ts";
import { oneLine } from "./terminal-text.ts";

const built = (name: string) => readFileSync(new URL(`../dist/${name}`, import.meta.url), "utf8");

const htmlText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function pageHtml(run: Run, audioBudgetBytes: number, folder: string | undefined): string {
  const script = built("page.js");
  // Whatever a sample holds, the browser runs only this script and asks the network for nothing but linked clips.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "media-src data: file: 'self'",
  ].join("; ");
  const data = JSON.stringify(pageData(run, audioBudgetBytes, folder)).replaceAll("<", "\\u003c");
  const names = run.result.systems.map(({ name }) => oneLine(name)).join(", ");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>OpenSTBench: ${htmlText(names)}</title>
<link rel="icon" href="data:,">
<style>${built("style.css")}</style>
</head>
<body>
<noscript><p>Charts and samples need JavaScript.</p><pre>${htmlText(terminalTable(run.result, 100, false))}</pre></noscript>
<script type="application/json" id="data">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
