import { isUtf8 } from "node:buffer";
import type { SchemaElement, TimeUnit } from "hyparquet";
import { DEFAULT_PARSERS, parseFloat16 } from "hyparquet/src/convert.js";
import { countOf } from "./budget.ts";
import type { Leaf } from "./footer.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const NANOSECONDS: Readonly<Record<TimeUnit, bigint>> = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const SECOND_NS = 1_000_000_000n;
const DAY_NS = 86_400n * SECOND_NS;
const JULIAN_DAY_OF_1970 = 2_440_588n;
/** Arrow's widest decimal has 76 digits in 32 bytes. */
const MAX_DECIMAL = { digits: 76, bytes: 32 };

/** What a column's values mean. Older files have only the `converted_type`, such as `TIMESTAMP_MILLIS`. */
const kindOf = ({ logical_type, converted_type }: SchemaElement) => logical_type?.type ?? converted_type?.split("_")[0];

/** Turns a value as it is stored into a cell. What a `number` cannot hold exactly becomes text. */
export function converterFor(element: SchemaElement): (stored: unknown) => unknown {
  const { type, logical_type: logical, converted_type: older } = element;
  const integer = (stored: unknown) => BigInt(stored as number | bigint);
  const timing = logical?.type === "TIME" || logical?.type === "TIMESTAMP" ? logical : undefined;
  const tick = NANOSECONDS[timing?.unit ?? (older?.endsWith("MILLIS") ? "MILLIS" : "MICROS")];
  switch (kindOf(element)) {
    case "STRING":
    case "UTF8":
    case "ENUM":
    case "JSON":
      return (stored) => decoder.decode(stored as Uint8Array);
    case "UUID":
      return (stored) => DEFAULT_PARSERS.uuidFromBytes((stored as Uint8Array).subarray(0, 16));
    case "FLOAT16":
      return (stored) => parseFloat16(stored as Uint8Array);
    case "DATE":
      return (stored) => isoOf(integer(stored) * DAY_NS).split("T")[0];
    case "TIME":
      return (stored) => isoOf(integer(stored) * tick).split("T")[1];
    case "TIMESTAMP":
      return (stored) => isoOf(integer(stored) * tick, timing?.isAdjustedToUTC === false ? "" : "Z");
    case "DECIMAL": {
      const stated = logical?.type === "DECIMAL" ? logical.scale : element.scale;
      const scale = countOf(stated ?? 0, MAX_DECIMAL.digits, "a decimal's scale");
      return (stored) => decimalOf(stored instanceof Uint8Array ? integerOf(stored) : integer(stored), scale);
    }
  }
  const isUnsigned = logical?.type === "INTEGER" ? !logical.isSigned : older?.startsWith("UINT");
  if (type === "INT64") return (stored) => String(isUnsigned ? BigInt.asUintN(64, integer(stored)) : stored);
  if (type === "INT32" && isUnsigned) return (stored) => (stored as number) >>> 0;
  if (type === "FLOAT") return (stored) => shortestSingle(stored as number);
  // Spark's timestamps: a Julian day, above the nanoseconds of that day.
  if (type === "INT96") {
    return (stored) =>
      isoOf(((integer(stored) >> 64n) - JULIAN_DAY_OF_1970) * DAY_NS + BigInt.asUintN(64, integer(stored)));
  }
  return (stored) => stored;
}

/**
 * Makes text, in place, of a binary column in which every value is UTF-8, as older writers store strings. The `bytes`
 * of a struct are a Hugging Face clip or picture, whatever they hold.
 */
export function decodeIfText({ node }: Leaf, pages: readonly unknown[][]): void {
  if (node.element.type !== "BYTE_ARRAY" || kindOf(node.element) !== undefined) return;
  if (node.path.length > 1 && node.element.name === "bytes") return;
  const isText = (value: unknown) => value === null || (value instanceof Uint8Array && isUtf8(value));
  if (!pages.every((values) => values.every(isText))) return;
  for (const values of pages) {
    for (const [index, value] of values.entries())
      if (value instanceof Uint8Array) values[index] = decoder.decode(value);
  }
}

/** With as many groups of three decimals as the time needs. */
function isoOf(nanoseconds: bigint, zone = ""): string {
  const fraction = ((nanoseconds % SECOND_NS) + SECOND_NS) % SECOND_NS;
  const seconds = new Date(Number((nanoseconds - fraction) / 1_000_000n)).toISOString().slice(0, -".000Z".length);
  const decimals = String(fraction)
    .padStart(9, "0")
    .replace(/(000)+$/, "");
  // A joined string is one piece. One made with `+` keeps its parts, at several times the memory.
  return [seconds, decimals && ".", decimals, zone].join("");
}

/** Big-endian, in two's complement. */
function integerOf(bytes: Uint8Array): bigint {
  const bits = 8 * countOf(bytes.length, MAX_DECIMAL.bytes, "a decimal's length");
  return BigInt.asIntN(bits, BigInt(`0x0${Buffer.from(bytes).toString("hex")}`));
}

function decimalOf(unscaled: bigint, scale: number): string {
  if (unscaled < 0n) return `-${decimalOf(-unscaled, scale)}`;
  const digits = String(unscaled).padStart(scale + 1, "0");
  return scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** A 32-bit 0.1 would otherwise read 0.10000000149011612. */
function shortestSingle(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
