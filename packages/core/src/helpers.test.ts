import { expect, test } from "vitest";
import { roundHalfEven } from "./helpers.ts";

// The third of each row is what Python 3.11's round() gives.
test.for([
  [0.03125, 4, 0.0312],
  [0.09375, 4, 0.0938],
  [-0.03125, 4, -0.0312],
  [-0.09375, 4, -0.0938],
  [1000.03125, 4, 1000.0312],
  [5e-5, 4, 0.0001],
  [0.00015, 4, 0.0001],
  [2.675, 2, 2.67],
  [0.0078125, 6, 0.007812],
  [0.6666666666666666, 4, 0.6667],
  [100.0, 4, 100.0],
  [0.5, 0, 0],
  [1.5, 0, 2],
  [2.5, 0, 2],
  [-1.5, 0, -2],
  [-2.5, 0, -2],
  [2.4, 0, 2],
  [2.6, 0, 3],
  [-2.6, 0, -3],
  [0.49999999999999994, 0, 0],
  [32766.5, 0, 32766],
])("%d to %d decimals is %d", ([value, digits, rounded]) => {
  expect(roundHalfEven(value!, digits!)).toBe(rounded);
});
