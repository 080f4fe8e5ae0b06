/** Up to `most` evenly spaced indices below `length`. Checks look at these alone, so that a large set costs no more. */
export function probesOf(length: number, most: number): number[] {
  const count = Math.min(length, most);
  return Array.from({ length: count }, (_, probe) => Math.floor((probe * length) / count));
}
