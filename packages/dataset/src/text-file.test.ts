import { truncateSync } from "node:fs";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import type { Warning } from "@openstbench/core";
import iconv from "iconv-lite";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../tooling/testing/folders.ts";
import { fileWith } from "../test/helpers.ts";
import { INPUT_LIMITS, loadSystems, readTextFile } from "./index.ts";

const GERMAN = "Grüße aus Köln – „schön“ für 5 €.\nDas Café öffnet später.\n";

async function read(content: string | Uint8Array, encoding?: string) {
  const warnings: Warning[] = [];
  const text = await readTextFile(fileWith("a.txt", content), { encoding, warnings });
  return { text, codes: warnings.map(({ code }) => code) };
}

test.for(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])(
  "a %s byte-order mark decides, and is removed",
  async (name) => {
    expect(await read(iconv.encode(GERMAN, name, { addBOM: true }))).toEqual({ text: GERMAN, codes: [] });
  },
);

test.for([
  ["windows-1252", GERMAN],
  ["windows-1251", "Сегодня хорошая погода, и мы идём гулять в парк.\nЗавтра будет дождь.\n"],
  ["gb18030", "今天的天气很好，我们一起去公园散步。\n明天可能会下雨，请带上你的雨伞。\n"],
  ["shift_jis", "今日は天気がいいので、公園を散歩しました。\n明日は雨が降るかもしれません。\n"],
  ["euc-kr", "오늘은 날씨가 좋아서 공원을 산책했습니다.\n내일은 비가 올지도 모릅니다.\n"],
] as const)("%s without a mark is guessed, with a warning", async ([name, text]) => {
  expect(await read(iconv.encode(text, name))).toEqual({ text, codes: ["guessed-encoding"] });
});

test("a stated encoding is used for a legacy file, and spares a UTF-8 one", async () => {
  const text = "Příliš žluťoučký\n";
  expect(await read(iconv.encode(text, "iso-8859-2"), "iso-8859-2")).toEqual({ text, codes: [] });
  expect(await read(text, "iso-8859-2")).toEqual({ text, codes: [] });
  await expect(read(iconv.encode(text, "iso-8859-2"), "klingon")).rejects.toThrow('unknown encoding "klingon"');
});

test("a byte-order mark wins over a stated encoding", async () => {
  const bytes = iconv.encode(GERMAN, "utf-16le", { addBOM: true });
  expect(await read(bytes, "windows-1252")).toEqual({ text: GERMAN, codes: [] });
});

test("UTF-16 without a mark is refused or warned of, and reads once it is named", async () => {
  await expect(read(iconv.encode(GERMAN, "utf-16le"))).rejects.toThrow('pass "encoding"');
  const alsoUtf8 = iconv.encode("Plain text only.\n", "utf-16be");
  expect((await read(alsoUtf8)).codes).toEqual(["guessed-encoding"]);
  expect(await read(alsoUtf8, "utf-16be")).toEqual({ text: "Plain text only.\n", codes: [] });
  expect(await read(iconv.encode(GERMAN, "utf-16le"), "utf-16le")).toEqual({ text: GERMAN, codes: [] });
});

test("valid UTF-8 is read as that, even with a zero byte and a stated legacy encoding", async () => {
  expect(await read("é\0\n", "windows-1252")).toEqual({ text: "é\0\n", codes: [] });
});

test("a broken byte in marked UTF-8 is named by its line, and is replaced on request", async () => {
  const text = GERMAN.repeat(2);
  const bytes = Buffer.concat([Buffer.from(`\ufeff${text}`), Buffer.from([0x61, 0xc3, 0x0a])]);
  await expect(read(bytes)).rejects.toThrow(/a\.txt:5: found bytes that are not valid utf-8/);
  expect(await read(bytes, "utf-8")).toEqual({ text: `${text}a\ufffd\n`, codes: ["invalid-bytes"] });
});

test("a binary file is refused", async () => {
  await expect(read(Buffer.from("52494646a400000057415645666d7420100000000100ff00", "hex"))).rejects.toThrow(
    "not text",
  );
});

test.for([
  ["a\r\nb\r\n", "a\nb\n"],
  ["a\rb\r", "a\nb\n"],
  ["a\r\nb\n", "a\nb\n"],
  ["a\rb\nc\n", "a\rb\nc\n"],
])("the line ends of %j", async ([content, text]) => {
  expect((await read(content!)).text).toBe(text);
});

test("a gzipped file is unpacked, and a cut one is refused", async () => {
  expect((await read(gzipSync(GERMAN))).text).toBe(GERMAN);
  await expect(read(gzipSync(GERMAN).subarray(0, 30))).rejects.toThrow("could not unpack");
});

test("a file over the limit is refused unread", async () => {
  const path = fileWith("a.txt", "");
  truncateSync(path, INPUT_LIMITS.fileBytes + 1);
  await expect(readTextFile(path)).rejects.toThrow("limit of 500 MB");
});

test("a missing file, a folder and a sentence in place of a path are each explained", async () => {
  await expect(readTextFile("nowhere/a.txt")).rejects.toThrow("nowhere/a.txt: no such file");
  await expect(readTextFile(folderWith())).rejects.toThrow("this is a folder");
  await expect(readTextFile("good day")).rejects.toThrow("A string is read as a path");
});

test("a hypothesis comes from standard input, which can be read only once", async () => {
  const stdin = Readable.from([Buffer.from("one\n"), Buffer.from("two\n")]);
  const spy = vi.spyOn(process, "stdin", "get").mockReturnValue(stdin as typeof process.stdin);
  onTestFinished(() => spy.mockRestore());
  const { systems } = await loadSystems({ hypotheses: [{ input: "-" }] });
  expect(systems).toEqual([
    {
      name: "stdin",
      samples: [
        { id: "0", hypothesis: "one" },
        { id: "1", hypothesis: "two" },
      ],
    },
  ]);
  await expect(loadSystems({ source: "-", hypotheses: [{ input: "-" }] })).rejects.toThrow("only once");
});
