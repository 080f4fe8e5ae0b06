// TER's search with a whole table for every candidate: the fast path's oracle.

function table(words: readonly number[], reference: readonly number[]): number[][] {
  const slope = reference.length / words.length;
  const beam = slope > 50 ? Math.ceil(slope / 2 + 25) : 25;
  const rows = [[0, ...reference.map((_, j) => j + 1)]];
  for (let i = 1; i <= words.length; i++) {
    const above = rows[i - 1]!;
    const row = above.map(() => Number.POSITIVE_INFINITY);
    const diagonal = Math.floor(i * slope);
    const end = i === words.length ? row.length : Math.min(row.length, diagonal + beam);
    for (let j = Math.max(0, diagonal - beam); j < end; j++) {
      const paired = above[j - 1]! + Number(words[i - 1] !== reference[j - 1]);
      row[j] = j === 0 ? above[0]! + 1 : Math.min(paired, above[j]! + 1, row[j - 1]! + 1);
    }
    rows.push(row);
  }
  return rows;
}

const distance = (words: readonly number[], reference: readonly number[]) => table(words, reference).at(-1)!.at(-1)!;

/** The positions that are right on each side, and the hypothesis position at or before each reference word. */
function align(words: readonly number[], reference: readonly number[]) {
  const rows = table(words, reference);
  const found = { rightWords: new Set<number>(), rightPlaces: new Set<number>(), partner: new Map([[-1, -1]]) };
  for (let i = words.length, j = reference.length; i > 0 || j > 0; ) {
    const same = words[i - 1] === reference[j - 1];
    if (i > 0 && j > 0 && rows[i - 1]![j - 1]! + Number(!same) === rows[i]![j]) {
      found.partner.set(--j, --i);
      if (same) found.rightWords.add(i);
      if (same) found.rightPlaces.add(j);
    } else if (i > 0 && rows[i - 1]![j]! + 1 === rows[i]![j]) i--;
    else found.partner.set(--j, i - 1);
  }
  return found;
}

function* candidates(words: readonly number[], reference: readonly number[]) {
  const { rightWords, rightPlaces, partner } = align(words, reference);
  for (const start of words.keys()) {
    for (const place of reference.keys()) {
      for (let length = 1; length <= 10 && Math.abs(place - start) <= 50; length++) {
        if (start + length > words.length || words[start + length - 1] !== reference[place + length - 1]) break;
        const span = (from: number) => Array.from({ length }, (_, k) => from + k);
        if (span(start).every((i) => rightWords.has(i)) || span(place).every((j) => rightPlaces.has(j))) continue;
        if (span(start).includes(partner.get(place)!)) continue;
        for (const target of new Set([place - 1, ...span(place)].map((j) => partner.get(j)! + 1))) {
          const at = target > start + length ? target - length : target;
          const shifted = words.toSpliced(start, length).toSpliced(at, 0, ...words.slice(start, start + length));
          yield { start, length, target, shifted };
        }
      }
    }
  }
}

export function plainEdits(hypothesis: readonly number[], reference: readonly number[]): number {
  let words = hypothesis;
  for (let shifts = 0, tried = 0; ; shifts++) {
    const now = distance(words, reference);
    const round = [...candidates(words, reference)];
    tried += round.length;
    if (tried >= 1000) return shifts + now;
    const [best] = round
      .map((shift) => ({ ...shift, after: distance(shift.shifted, reference) }))
      .sort((a, b) => a.after - b.after || b.length - a.length || a.start - b.start || a.target - b.target);
    if (best === undefined || best.after >= now) return shifts + now;
    words = best.shifted;
  }
}
