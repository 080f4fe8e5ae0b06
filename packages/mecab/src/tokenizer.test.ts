// The search itself is tested in the tokenizer packages, which hold the dictionaries.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../tooling/paths.ts";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { mecabTokenizer } from "./index.ts";

const IPADIC = repositoryPath("packages/tokenizer-ja/assets/ipadic.bin.br");

const tokenizerAt = (path: string) => mecabTokenizer({ name: "x", signature: "x", dictionary: pathToFileURL(path) });

test("a dictionary that is cut short is an error that names the file", async () => {
  const file = join(folderWith({ "cut.br": readFileSync(IPADIC).subarray(0, 100_000) }), "cut.br");
  await expect(tokenizerAt(file).load()).rejects.toMatchObject({ name: "ModelError", fault: { file } });
});

test("a load that failed can be tried again", async () => {
  const file = join(folderWith(), "late.br");
  const tokenizer = tokenizerAt(file);
  await expect(tokenizer.load()).rejects.toThrow("Install its package again");
  copyFileSync(IPADIC, file);
  expect((await tokenizer.load()).tokenize("東京に行く")).toEqual(["東京", "に", "行く"]);
});
