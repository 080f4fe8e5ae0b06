import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { ByteWriter } from "hyparquet-writer";
import { serializeTCompactProtocol } from "hyparquet-writer/src/thrift.js";
import { describe, expect, test } from "vitest";
import recorded from "../../../test/fixtures/parquet.json" with { type: "json" };
import { fileWith } from "../../../test/helpers.ts";
import { FUZZ, mutationsOf, tableOrRefusal } from "../../../test/mutations.ts";
import { parquet } from "../../../test/parquet.ts";
import { readTexts } from "../../index.ts";
import { parseParquet } from "./parquet.ts";

const fixture = (name: string) => readFileSync(new URL(`../../../test/fixtures/${name}.parquet`, import.meta.url));
const read = (bytes: Uint8Array) => parseParquet(Buffer.from(bytes), "a.parquet");
const cellsOf = (bytes: Uint8Array) => read(bytes).rows.map(({ cells }) => cells);

test.for(recorded.files)(`$name holds what ${recorded.source} read`, ({ name, header, rows }) => {
  const withBytes = JSON.parse(JSON.stringify(rows), (_, value) =>
    value?.hex === undefined ? value : new Uint8Array(Buffer.from(value.hex, "hex")),
  );
  expect(read(fixture(name)).header).toEqual(header);
  expect(cellsOf(fixture(name))).toStrictEqual(withBytes);
});

test("any strings come back as they were written", () => {
  const cell = fc.option(fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
      expect(cellsOf(parquet([["a", "b"], ...rows]))).toEqual(rows);
    }),
  );
});

test("a file is known by its content or its name, and a text may begin with PAR1", async () => {
  expect(await readTexts(fileWith("part-0", parquet([["text"], ["a"]])))).toEqual(["a"]);
  expect(await readTexts(fileWith("a.txt", "PAR1 said hello.\n"))).toEqual(["PAR1 said hello."]);
  const pointer = "version https://git-lfs.github.com/spec/v1\n";
  await expect(readTexts(fileWith("a.parquet", pointer))).rejects.toThrow(/a\.parquet: .*git lfs pull/s);
});

test.for([
  ["encrypted", "a.parquet: this Parquet file is encrypted"],
  ["encrypted-column", "a.parquet: this Parquet file is encrypted"],
  ["repeated-entry", "limit of 600 MB"],
  ["repeated-prefix", "limit of 600 MB"],
])("%s is refused", ([name, message]) => {
  expect(() => read(fixture(name!))).toThrow(message);
});

type Fields = Record<number, unknown>;

/** A struct whose members have the numbers that parquet.thrift gives them. */
const struct = (fields: Fields) =>
  Object.fromEntries(Object.entries(fields).map(([id, each]) => [`field_${id}`, each]));

function thrift(value: Record<string, unknown>): Buffer {
  const writer = new ByteWriter();
  serializeTCompactProtocol(writer, value);
  return Buffer.from(writer.getBuffer());
}

function framed(pages: Uint8Array, footer: Uint8Array): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(footer.length);
  return Buffer.concat([Buffer.from("PAR1"), pages, footer, length, Buffer.from("PAR1")]);
}

const CODECS = { none: 0, snappy: 1, gzip: 2, brotli: 4, zstd: 6 };
const ENCODINGS = { plain: 0, delta: 5, prefixes: 7, indexes: 8 };
const LEAF = { 1: 1, 3: 0, 4: "n" };
const SEVEN = Buffer.from([7, 0, 0, 0]);

function page(body: Uint8Array, { size = body.length, values = 1, encoding = ENCODINGS.plain } = {}): Buffer {
  const header = { 1: 0, 2: size, 3: body.length, 5: struct({ 1: values, 2: encoding, 3: 3, 4: 3 }) };
  return Buffer.concat([thrift(struct(header)), body]);
}

const dictionary = (values: number) =>
  Buffer.concat([thrift(struct({ 1: 2, 2: 4, 3: 4, 7: struct({ 1: values, 2: 0 }) })), SEVEN]);

type Claims = Partial<Record<"rows" | "values" | "size" | "codec" | "columns", number>> & { schema?: Fields[] };

/** A file of 32-bit columns that all have these pages, with a footer that claims what it is told to. */
function crafted(pages: readonly Uint8Array[], claims: Claims = {}): Buffer {
  const { rows = 1, values = rows, size = 1000, codec = CODECS.none, columns = 1 } = claims;
  const { schema = [{ 4: "root", 5: columns }, ...Array<Fields>(columns).fill(LEAF)] } = claims;
  const data = Buffer.concat(pages);
  const meta = { 1: 1, 3: ["n"], 4: codec, 5: BigInt(values), 6: BigInt(size), 7: BigInt(data.length), 9: 4n };
  const group = { 1: Array(columns).fill(struct({ 2: 4n, 3: struct(meta) })), 2: 0n, 3: BigInt(rows) };
  return framed(data, thrift(struct({ 1: 1, 2: schema.map(struct), 3: BigInt(rows), 4: [struct(group)] })));
}

describe("a small file that claims much", () => {
  const one = [page(SEVEN)];
  const indexes = (...bytes: number[]) => page(Buffer.from(bytes), { encoding: ENCODINGS.indexes });
  const longRun = [0xfe, 0xff, 0xff, 0xff, 0x07];
  const nested = (depth: number, repetition = 0) => [
    ...Array<Fields>(depth).fill({ 3: repetition, 4: "a", 5: 1 }),
    LEAF,
  ];
  const zeros = Buffer.alloc(1e6);

  test("is built here as an honest one is", () => {
    expect(cellsOf(crafted(one))).toEqual([[7]]);
    expect(cellsOf(crafted([dictionary(1), indexes(1, 2, 0)]))).toEqual([[7]]);
    expect(cellsOf(crafted([page(gzipSync(SEVEN), { size: 4 })], { codec: CODECS.gzip }))).toEqual([[7]]);
  });

  test.for<[string, Uint8Array, string]>([
    ["columns", crafted(one, { columns: 1001 }), "limit of 1000 columns"],
    ["cells", crafted(one, { rows: 1e6, columns: 31 }), "limit of 30000000 cells"],
    ["rows", crafted(one, { rows: 6e6 }), "limit of 5000000 rows"],
    ["values", crafted(one, { values: 2 ** 40 }), "limit of 10000000 values"],
    ["nested values", crafted(one, { values: 9e6, schema: nested(9, 2) }), "with those in lists"],
    ["bytes", crafted(one, { size: 2e9 }), "limit of 600 MB"],
    [
      "a wide value",
      crafted(one, {
        schema: [
          { 4: "", 5: 1 },
          { ...LEAF, 1: 7, 2: 2 ** 30 },
        ],
      }),
      "limit of 600 MB",
    ],
    ["nesting", crafted(one, { schema: nested(5000) }), "limit of 32 levels"],
    ["the same pages for each column", crafted([page(zeros)], { columns: 9 }), "overlap"],
    ["long lists in its footer", framed(SEVEN, Buffer.from(`19${"f980808008".repeat(12)}`, "hex")), "malformed"],
    ["a page's size", crafted([page(SEVEN, { size: 2 ** 30 })]), "unpacked size is out of range"],
    ["a page's values", crafted([page(SEVEN, { values: 2 ** 30 })]), "number of values is out of range"],
    ["a dictionary's length", crafted([dictionary(2 ** 30), ...one]), "dictionary's length is out of range"],
    ["a run of indexes", crafted([dictionary(1), indexes(1, ...longRun, 0)]), "run's length is out of range"],
    [
      "a run of nulls",
      crafted([page(Buffer.from([6, 0, 0, 0, ...longRun, 0]))], {
        schema: [
          { 4: "", 5: 1 },
          { ...LEAF, 3: 1 },
        ],
      }),
      "run's length is out of range",
    ],
    ["an entry beyond its dictionary", crafted([dictionary(1), indexes(1, 2, 1)]), "not in its dictionary"],
    ["an encoding of another type", crafted([page(SEVEN, { encoding: ENCODINGS.prefixes })]), "does not fit the type"],
    ["rows that it lacks", crafted(one, { rows: 2 }), 'column "n" could not be read ("found 1 of its 2 rows'],
    ["a gzip bomb", crafted([page(gzipSync(zeros), { size: 4 })], { codec: CODECS.gzip }), "larger than 4 bytes"],
    [
      "a Brotli bomb",
      crafted([page(brotliCompressSync(zeros), { size: 4 })], { codec: CODECS.brotli }),
      "larger than 4 bytes",
    ],
    ["a Snappy bomb", crafted([page(Buffer.from(longRun), { size: 4 })], { codec: CODECS.snappy }), "the size that"],
  ])("is refused for %s", ([, bytes, message]) => {
    expect(() => read(bytes)).toThrow(message);
  });

  test("is unpacked no further than its page's size", () => {
    // Each block of four bytes repeats one byte 128 Ki times: 13 GB in all (RFC 8878, 3.1.1.2).
    const bomb = Buffer.from(`28b52ffd0058${"02001007".repeat(1e5)}03001007`, "hex");
    expect(cellsOf(crafted([page(bomb, { size: 4 })], { codec: CODECS.zstd }))).toEqual([[0x07070707]]);
  });

  test("is stopped if its decoder does not end", () => {
    // A delta block of -1 parts sends the decoder back to where the block began.
    const circle = Buffer.from([8, 0xff, 0xff, 0xff, 0xff, 0x0f, 2, 0, 0]);
    const bytes = crafted([page(circle, { values: 2, encoding: ENCODINGS.delta })], { rows: 2 });
    expect(() => read(bytes)).toThrow(/a\.parquet: .*did not end within 10 seconds/);
  });
});

describe("a whole table or a typed error comes of", { timeout: FUZZ.numRuns * 200 }, () => {
  const files = recorded.files.map(({ name }) => fixture(name));
  const piece = fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 2 }), fc.constant(Buffer.from("feffffff07", "hex")));
  const footerStart = (bytes: Buffer) => bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);

  const damagedPages = (bytes: Buffer) =>
    mutationsOf(bytes.subarray(0, footerStart(bytes)), piece).map((pages) =>
      Buffer.concat([pages, bytes.subarray(footerStart(bytes))]),
    );

  /** The footer stays well-formed, and one of its numbers changes. */
  const lyingFooter = (bytes: Buffer) =>
    fc.tuple(fc.noBias(fc.nat()), fc.oneof(fc.integer({ min: -1, max: 25 }), fc.integer())).map(([which, lie]) => {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const footer = deserializeTCompactProtocol({ view, offset: footerStart(bytes) });
      const numbersIn = (holder: Record<string, unknown>): [Record<string, unknown>, string][] =>
        Object.entries(holder).flatMap(([key, value]) => {
          if (typeof value === "number" || typeof value === "bigint") return [[holder, key]];
          return typeof value === "object" && !ArrayBuffer.isView(value) ? numbersIn(value as typeof holder) : [];
        });
      const numbers = numbersIn(footer);
      const [holder, key] = numbers[which % numbers.length]!;
      holder[key] = typeof holder[key] === "bigint" ? BigInt(lie) : lie;
      return framed(bytes.subarray(4, footerStart(bytes)), thrift(footer));
    });

  test.for<[string, (bytes: Buffer) => fc.Arbitrary<Buffer>]>([
    ["damaged bytes", (bytes) => mutationsOf(bytes, piece)],
    ["damaged pages", damagedPages],
    ["a lying footer", lyingFooter],
  ])("%s", async ([, damage]) => {
    await fc.assert(
      fc.asyncProperty(fc.oneof(...files.map(damage)), async (bytes) => {
        const table = await tableOrRefusal(() => read(bytes));
        for (const { cells } of table?.rows ?? []) {
          expect(cells).toHaveLength(table!.header!.length);
          expect(cells.filter((cell) => cell === undefined || typeof cell === "bigint")).toEqual([]);
        }
      }),
      FUZZ,
    );
  });
});
