import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Run } from "@openstbench/core";
import { type BuiltName, builtFile } from "./built-file.ts";
import type { ChartOptions } from "./chart-options.ts";
import { gatherClips } from "./clips.ts";
import { runData } from "./page-data.ts";
import type { AudioTally, PageData } from "./page-types.ts";
import type { Row } from "./run-rows.ts";
import type { Tables } from "./score-table.ts";
import { tabulate } from "./tabulate.ts";
import { terminalTable } from "./terminal.ts";
import { oneLine } from "./terminal-text.ts";

const built = (name: BuiltName) => readFileSync(builtFile(name), "utf8");

const htmlText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const ITEMS_PER_PIECE = 20;

const json = (value: unknown) => JSON.stringify(value).replaceAll("<", "\\u003c");

/** Lists go out a few items at a time: as one text, a big run's data would be in memory several times over. */
function* dataBlock(id: string, data: object): Generator<string> {
  yield `<script type="application/json" id="${id}">{`;
  const members = Object.entries(data).filter(([, value]) => value !== undefined);
  for (const [place, [key, value]] of members.entries()) {
    yield `${place > 0 ? "," : ""}${json(key)}:${Array.isArray(value) ? "[" : json(value)}`;
    if (!Array.isArray(value)) continue;
    for (let start = 0; start < value.length; start += ITEMS_PER_PIECE)
      yield (start > 0 ? "," : "") + json(value.slice(start, start + ITEMS_PER_PIECE)).slice(1, -1);
    yield "]";
  }
  yield "}</script>\n";
}

/** The page in pieces. `blocks` is the data for its script, by id. `tables` stand in where scripts are off. */
export function* pageHtml(
  systems: readonly string[],
  tables: Tables,
  blocks: Iterable<[string, object]>,
): Generator<string> {
  const script = built("page.js");
  // Whatever a sample holds, the browser runs only this script and asks the network for nothing but linked clips.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "media-src data: file: 'self'",
  ].join("; ");
  yield `<!doctype html>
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
`;
  for (const [id, data] of blocks) yield* dataBlock(id, data);
  yield `<script>${script}</script>
</body>
</html>
`;
}

/** Where a page will be saved, how much audio it may hold, and how its charts begin. */
export type PageSettings = {
  readonly audioBudgetBytes: number;
  readonly folder?: string;
  readonly charts: ChartOptions;
  /** Called once all the audio has been gathered. */
  readonly onAudio?: (tally: AudioTally) => void;
};

function packedTraces(records: Row["records"]): string | undefined {
  const traces = records.map(
    (record) => record?.trace && { ...record.trace, sentence: undefined, speaking: undefined },
  );
  return traces.some(Boolean) ? deflateSync(JSON.stringify(traces)).toString("base64") : undefined;
}

export function pageData(run: Run, { audioBudgetBytes, folder }: PageSettings, mostRecords?: number) {
  const { data, rows, clipPaths } = runData(run, mostRecords);
  const samples = data.samples.map((sample, at) => ({ ...sample, traces: packedTraces(rows[at]!.records) }));
  const { clips, tally } = gatherClips(clipPaths, audioBudgetBytes, folder);
  return { data: { ...data, samples, clips } satisfies PageData, tally };
}

export function runHtml(run: Run, settings: PageSettings): Iterable<string> {
  const { data, tally } = pageData(run, settings);
  settings.onAudio?.(tally);
  const blocks = Object.entries({ "chart-options": settings.charts, data, audio: tally });
  return pageHtml(data.frame.names, tabulate(run.result), blocks);
}
