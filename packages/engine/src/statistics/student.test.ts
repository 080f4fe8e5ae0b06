import { expect, test } from "vitest";
import { criticalT, twoSidedTail } from "./student.ts";

// From SciPy: t.ppf(0.975, freedom), 2 * t.sf(1, freedom) and 2 * t.sf(4, freedom).
test.for([
  [1, 12.706204736, 0.5, 0.155958261],
  [1.5, 6.016663104, 0.451135367, 0.089832527],
  [3.85, 2.819631237, 0.375945089, 0.01738733],
  [4, 2.776445105, 0.373900966, 0.01613009],
  [29, 2.045229642, 0.325581988, 0.000400064],
  [5000, 1.960438552, 0.3173589, 0.000064257],
] as const)(
  "Student's t with %f degrees of freedom agrees with SciPy",
  ([freedom, critical, beyondOne, beyondFour]) => {
    // Between one and two degrees the density has an infinite slope at its end, which Simpson's rule follows less well.
    const digits = freedom === 1.5 ? 2 : 6;
    expect(criticalT(0.05, freedom)).toBeCloseTo(critical, digits);
    expect(twoSidedTail(1, freedom)).toBeCloseTo(beyondOne, digits + 2);
    expect(twoSidedTail(-4, freedom)).toBeCloseTo(beyondFour, digits + 2);
  },
);
