/** Python's `round`: the decimal nearest to the exact double, and the even one on a tie, where `toFixed` goes up. */
export function roundAsPython(value: number, digits: number): number {
  // A double is halfway between two decimals only if it is an odd multiple of 2^-(digits + 1).
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  return isTie ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : Number(value.toFixed(digits));
}

export const fourDecimals = (value: number): number => roundAsPython(value, 4);
