/** What continues a word. Scripts that are written without spaces have no boundaries to look for. */
const IN_WORD =
  /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{sc=Tibt}])[\p{L}\p{M}\p{N}]/u;
const JOINED = new RegExp(`(?<=${IN_WORD.source})${IN_WORD.source}`, "uy");

function isWithinWord(text: string, at: number): boolean {
  JOINED.lastIndex = at;
  return JOINED.test(text);
}

/** How often `term` stands in `text`, with no overlaps. Both are folded, and `term` is not empty. */
export function occurrences(text: string, term: string, wholeWords: boolean): number {
  let count = 0;
  for (let at = text.indexOf(term); at !== -1; ) {
    const end = at + term.length;
    const counts = !wholeWords || !(isWithinWord(text, at) || isWithinWord(text, end));
    if (counts) count++;
    at = text.indexOf(term, counts ? end : at + 1);
  }
  return count;
}
