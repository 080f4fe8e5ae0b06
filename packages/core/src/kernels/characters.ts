import type { Int } from "./machine.ts";

function isWithin(code: Int, first: Int, last: Int): boolean {
  return code >= first && code <= last;
}

/** As in Python: JavaScript's whitespace without U+FEFF, with U+001C to U+001F and U+0085. */
export function isWhitespace(code: Int): boolean {
  if (code <= 0x20) return code >= 0x1c || isWithin(code, 0x09, 0x0d);
  if (code < 0x1680) return code === 0x85 || code === 0xa0;
  if (code <= 0x200a) return code === 0x1680 || code >= 0x2000;
  return code === 0x2028 || code === 0x2029 || code === 0x202f || code === 0x205f || code === 0x3000;
}

export function isDigit(code: Int): boolean {
  return isWithin(code, 0x30, 0x39);
}

export function isAsciiPunctuation(code: Int): boolean {
  if (code > 0x60) return isWithin(code, 0x7b, 0x7e);
  return code > 0x5a || isWithin(code, 0x3a, 0x40) || isWithin(code, 0x21, 0x2f);
}

/**
 * What the `zh` tokenizer sets apart. sacreBLEU means U+20000 to U+2A6D6 but writes the bounds with four-digit
 * escapes, so it takes U+2001 to U+2A6D and no character above U+FFFF. Published scores depend on that.
 */
export function isChinese(code: Int): boolean {
  return (
    isWithin(code, 0x4e00, 0x9fbb) ||
    isWithin(code, 0x2001, 0x2a6d) ||
    isWithin(code, 0x2e80, 0x2fdf) ||
    isWithin(code, 0x2ff0, 0x303f) ||
    isWithin(code, 0x3100, 0x312f) ||
    isWithin(code, 0x31a0, 0x31ef) ||
    isWithin(code, 0x3200, 0x4db5) ||
    isWithin(code, 0xf900, 0xfa2d) ||
    isWithin(code, 0xfa30, 0xfa6a) ||
    isWithin(code, 0xfa70, 0xfad9) ||
    isWithin(code, 0xfe10, 0xfe1f) ||
    isWithin(code, 0xfe30, 0xfe4f) ||
    isWithin(code, 0xff00, 0xffef)
  );
}
