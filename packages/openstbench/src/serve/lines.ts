export const LONGEST_LINE_BYTES = 2 ** 26;

const NEWLINE = 0x0a;

/** The lines of a stream as they arrive. One that is too long is `null`, and is never held in memory. */
export async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer | null> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  function add(piece: Buffer): void {
    bytes += piece.length;
    if (bytes <= LONGEST_LINE_BYTES) pieces.push(piece);
    else pieces = [];
  }
  function take(): Buffer | null {
    const line = bytes > LONGEST_LINE_BYTES ? null : Buffer.concat(pieces);
    [pieces, bytes] = [[], 0];
    return line;
  }

  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (bytes > 0) yield take();
}
