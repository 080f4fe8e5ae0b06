/** Parquet's structures nest less than ten deep. */
const MAX_DEPTH = 16;
/** Enough for the footer of 1000 columns in 100 row groups. */
const MAX_ITEMS = 5_000_000;

const [STOP, TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, STRUCT] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12];

/**
 * Walks the struct with which `bytes` begin, in Thrift's compact protocol, and builds nothing. hyparquet makes room
 * for a list before it reads it, so a few bytes that claim long lists would exhaust the memory.
 */
export function checkThrift(bytes: Uint8Array): void {
  let at = 0;
  let items = 0;
  const malformed = () => new Error("a header is malformed or cut short");

  function byte(): number {
    if (at >= bytes.length) throw malformed();
    return bytes[at++]!;
  }

  function varint(): number {
    let value = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      const next = byte();
      value += (next & 0x7f) * 2 ** shift;
      if (next < 0x80) return value;
    }
    throw malformed();
  }

  function skip(type: number, depth: number): void {
    if (depth > MAX_DEPTH || ++items > MAX_ITEMS) throw new Error("a header is too large or too deeply nested");
    if (type === BYTE) at++;
    else if (type === I16 || type === I32 || type === I64) varint();
    else if (type === DOUBLE) at += 8;
    else if (type === BINARY) {
      const length = varint();
      at += length;
    } else if (type === LIST) {
      const head = byte();
      const size = head >> 4 === 15 ? varint() : head >> 4;
      const itemType = head & 15;
      // In a list a boolean takes a byte. In a struct it is part of its field's type.
      for (let item = 0; item < size; item++)
        skip(itemType === TRUE || itemType === FALSE ? BYTE : itemType, depth + 1);
    } else if (type === STRUCT) {
      for (let head = byte(); (head & 15) !== STOP; head = byte()) {
        if (head >> 4 === 0) varint();
        skip(head & 15, depth + 1);
      }
    } else if (type !== TRUE && type !== FALSE) throw malformed();
    if (at > bytes.length) throw malformed();
  }

  skip(STRUCT, 0);
}
