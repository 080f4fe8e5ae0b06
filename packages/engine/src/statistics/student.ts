// Student's t distribution, for any degrees of freedom from 1 up. With t = √ν tan θ, its density is cos θ to the ν − 1.

const STEPS = 400;

/** Beyond this many standard deviations of θ, which are about 1 / √ν, the density adds nothing. */
const REACH = 12;

/** Simpson's rule. */
function massUpTo(angle: number, freedom: number): number {
  const step = Math.min(angle, REACH / Math.sqrt(freedom)) / STEPS;
  let sum = 0;
  for (let at = 0; at <= STEPS; at++) {
    const weight = at === 0 || at === STEPS ? 1 : 2 + 2 * (at % 2);
    sum += weight * Math.abs(Math.cos(at * step)) ** (freedom - 1);
  }
  return (sum * step) / 3;
}

/** The chance of a value at least this far from 0, on either side. */
export const twoSidedTail = (t: number, freedom: number): number =>
  1 - massUpTo(Math.atan(Math.abs(t) / Math.sqrt(freedom)), freedom) / massUpTo(Math.PI / 2, freedom);

let latest: { readonly key: string; readonly t: number } | undefined;

/** The value whose two-sided tail is `level`. The scores of a run mostly ask for the same one, so the latest is kept. */
export function criticalT(level: number, freedom: number): number {
  const key = `${level} ${freedom}`;
  if (latest?.key === key) return latest.t;
  // One degree of freedom has the widest tails, and this is its exact value.
  let [low, high] = [0, 1 / Math.tan((level * Math.PI) / 2)];
  while (high - low > 1e-7) {
    const middle = (low + high) / 2;
    if (twoSidedTail(middle, freedom) > level) low = middle;
    else high = middle;
  }
  latest = { key, t: high };
  return high;
}
