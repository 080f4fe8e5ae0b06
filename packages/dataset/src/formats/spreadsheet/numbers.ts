import { format, getFormatDateInfo, isDateFormat, tokenize } from "numfmt";
import { walkXml } from "./xml.ts";

/** What a cell shows. `isRegional` says that it may look different on the user's computer. */
export type Shown = { readonly text: string; readonly isRegional: boolean };

/** `show` takes a number as the file spells it. */
type NumberFormat = { readonly isForDates: boolean; readonly show: (stored: string) => Shown };

/** The number format of each cell style. */
export type Styles = (style: number) => NumberFormat;

/** Excel's own limit. */
const MAX_CODE_LENGTH = 255;
/** Excel holds about 250. The library keeps every code that it has parsed. */
const MAX_CODES = 2000;

const DAY_MS = 86_400_000;
/** Day 0 of the 1904 system, in the 1900 system. */
const START_OF_1904 = 1462;
const START_OF_1970 = 25_569;

/** The formats that a file names by number alone (ECMA-376 part 1, 18.8.30), as Excel shows them in US English. */
const BUILT_IN: Readonly<Record<number, string>> = {
  0: "General",
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  11: "0.00E+00",
  12: "# ?/?",
  13: "# ??/??",
  15: "d-mmm-yy",
  16: "d-mmm",
  17: "mmm-yy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  37: "#,##0_);(#,##0)",
  38: "#,##0_);[Red](#,##0)",
  39: "#,##0.00_);(#,##0.00)",
  40: "#,##0.00_);[Red](#,##0.00)",
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
  48: "##0.0E+0",
  49: "@",
};

/** Stands in for the built-in formats that the computer's region defines. 27 to 36 and 50 to 58 are East Asian. */
function regionalCode(id: number): string | undefined {
  if (id === 22) return "yyyy-mm-dd hh:mm";
  if (id === 32) return "h:mm";
  if (id === 33) return "h:mm:ss";
  if (id === 14 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return "yyyy-mm-dd";
  if (id === 5 || id === 6 || id === 42) return "$#,##0_);($#,##0)";
  if (id === 7 || id === 8 || id === 44) return "$#,##0.00_);($#,##0.00)";
  if (id === 41) return BUILT_IN[37];
  if (id === 43) return BUILT_IN[39];
  return undefined;
}

/** Reads a workbook's styles. A format is parsed only once a cell uses it. */
export function stylesOf(xml: string, is1904: boolean): Styles {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  walkXml(xml, {
    open(element, { numFmtId = "0", formatCode = "" }, parent) {
      if (element === "numFmt" && parent === "numFmts") codes.set(Number(numFmtId), formatCode);
      if (element === "xf" && parent === "cellXfs") ids.push(Number(numFmtId));
    },
  });
  const formats = new Map<number, NumberFormat>();
  return (style) => {
    const id = ids[style] ?? 0;
    if (!formats.has(id)) {
      if (formats.size >= MAX_CODES) return UNKNOWN;
      const stated = codes.get(id) ?? BUILT_IN[id];
      formats.set(id, formatOf(stated ?? regionalCode(id), stated === undefined, is1904));
    }
    return formats.get(id)!;
  };
}

/** The day number of a date or time that is stored as ISO 8601 text. A spreadsheet knows no time zones. */
export function serialOfDate(iso: string, is1904: boolean): number {
  const local = iso.replace(/Z$/, "");
  if (/^T?\d\d:/.test(local)) return Date.parse(`1970-01-01T${local.replace("T", "")}Z`) / DAY_MS;
  const days = Date.parse(local.includes("T") ? `${local}Z` : local) / DAY_MS;
  return days + START_OF_1970 - (is1904 ? START_OF_1904 : 0);
}

/**
 * Excel's General shortens a number to fit its column, which would merge long ids. So this is what the formula bar
 * shows: a whole number in full, and any other to 15 digits.
 */
function plain(stored: string): string {
  if (/^-?[1-9]\d*$/.test(stored)) return stored;
  const value = Number(Number(stored).toPrecision(15));
  const text = String(Number.isSafeInteger(Number(stored)) ? Number(stored) : value);
  return text.includes("e") ? format("General", value) : text;
}

const GENERAL: NumberFormat = {
  isForDates: false,
  show(stored) {
    const text = plain(stored);
    return { text, isRegional: text.includes(".") };
  },
};

const UNKNOWN: NumberFormat = { isForDates: false, show: (stored) => ({ text: plain(stored), isRegional: true }) };

/** A date out of range throws, where a spreadsheet fills the cell with `#`. */
const OPTIONS = { dateErrorThrows: true, dateSpanLarge: false };

function formatOf(code: string | undefined, isStandIn: boolean, is1904: boolean): NumberFormat {
  if (code === undefined || code.length > MAX_CODE_LENGTH) return UNKNOWN;
  if (/^(general|@|)$/i.test(code)) return GENERAL;
  try {
    // Parsed here, so that a malformed code throws once and not for every cell.
    format(code, 1);
  } catch {
    return UNKNOWN;
  }
  const isForDates = isDateFormat(code);
  const { year, month, day } = getFormatDateInfo(code);
  const offset = is1904 && (year || month || day) ? START_OF_1904 : 0;
  const isRegional = isStandIn || dependsOnRegion(code, isForDates);
  return {
    isForDates,
    show(stored) {
      try {
        const text = format(code, Number(stored) + offset, OPTIONS);
        return { text, isRegional: isRegional || (!isForDates && /\d[.,]\d/.test(text)) };
      } catch {
        return UNKNOWN.show(stored);
      }
    },
  };
}

/** The system's long date or time, other numerals, eras, and the names of months and days in no stated language. */
function dependsOnRegion(code: string, isForDates: boolean): boolean {
  if (/\[(\$-(F[48]00|x-sys)|DBNum|NatNum)/i.test(code)) return true;
  if (!isForDates) return false;
  const fields = tokenize(code).flatMap(({ type, raw }) => (type === "DATETIME" || type === "AMPM" ? [raw] : []));
  const hasNames = fields.some((field) => /^(mmm|ddd|a)/i.test(field));
  return fields.some((field) => /^[ge]/i.test(field)) || (hasNames && !code.includes("[$-"));
}
