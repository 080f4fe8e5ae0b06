import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Result } from "@openstbench/core";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { resultOfCli, runCli } from "../../../tooling/testing/cli.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";

const CASES = repositoryPath("tooling/fixtures/input-cases");

type Case = { readonly args: string[]; readonly right?: Record<string, number> };

/** Any other case must be read without a word. */
const WARNINGS: Record<string, string[]> = {
  "covost-escapes": ["missing-audio"],
  "decomposed-cyrillic": ["decomposed-accents"],
  "end-token": ["special-tokens"],
  "log-with-gaps": ["gaps-in-log"],
  "ref-column-is-an-id": ["not-sentences"],
  "shuffled-lines": ["outputs-unlike-references"],
  "stray-quote": ["rows-in-one-cell"],
  "xlsx-typed-cells": ["spreadsheet-locale", "hypothesis-is-reference"],
};

const REFUSALS: Record<string, RegExp> = {
  "foreign-log": /instances\.log: none of its names .*\n.*--pair-in-order/,
  "output-column-holds-paths": /m\.csv: the column "output" holds paths .*\n.*--column/,
};

const run = (name: string, ...more: string[]) => {
  const { args, right = {} } = JSON.parse(readFileSync(join(CASES, name, "case.json"), "utf8")) as Case;
  return { right, outcome: runCli([...args, ...more, "--format", "json", "--draws", "0"], { cwd: join(CASES, name) }) };
};

test.for(readdirSync(CASES).filter((name) => !(name in REFUSALS)))("%s", async (name) => {
  const { right, outcome } = run(name);
  const { systems, warnings } = JSON.parse((await outcome).stdout) as Result;
  expect(warnings.map(({ code }) => code)).toEqual(WARNINGS[name] ?? []);
  // Swallowed rows are valid CSV, so they can be named and not restored.
  if (name === "stray-quote") return;
  const { samples, scores } = systems[0]!;
  for (const [id, value] of Object.entries(right)) {
    expect(id === "samples" ? samples : scores[id]!.value).toBeCloseTo(value, 9);
  }
});

test.for(Object.entries(REFUSALS))("%s is refused", async ([name, message]) => {
  expect(await run(name).outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("the flags that the refusals name get past them", async () => {
  const paired = JSON.parse((await run("foreign-log", "--pair-in-order").outcome).stdout) as Result;
  expect(paired).toMatchObject({
    systems: [{ scores: { "start-offset": { value: 900 } } }],
    warnings: [{ code: "paired-by-position" }],
  });
  const { right, outcome } = run("ref-column-is-an-id", "--column", "reference=Reference", "--column", "id=Ref");
  expect(JSON.parse((await outcome).stdout)).toMatchObject({
    systems: [{ scores: { ter: { value: expect.closeTo(right.ter!, 9) } } }],
    warnings: [],
  });
});

test("a parser is loaded only for a file of its format", async () => {
  const hooks = `import { appendFileSync } from "node:fs";
    export function load(url, context, next) { appendFileSync(process.env.LOADED, url + "\\n"); return next(url, context); }`;
  const register = 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);';
  const parsersFor = async (name: string, reference: string) => {
    const folder = folderWith({ "hooks.mjs": hooks, "register.mjs": register });
    const env = {
      LOADED: join(folder, "loaded"),
      NODE_OPTIONS: `--import=${pathToFileURL(join(folder, "register.mjs"))}`,
    };
    await resultOfCli(["score", "--reference", reference, "--hypothesis", "hyp.txt"], { cwd: join(CASES, name), env });
    const parser =
      /(?<=\/)(htmlparser2|entities|hyparquet|numfmt|yauzl|csv-parse|xml|subtitles|sclite|fairseq|parquet)(?=[/-])/g;
    return [...new Set(readFileSync(env.LOADED, "utf8").match(parser))].sort();
  };
  expect(await parsersFor("shuffled-lines", "ref.txt")).toEqual([]);
  expect(await parsersFor("iwslt-xml", "ref.xml")).toEqual(["entities", "htmlparser2", "xml"]);
});
