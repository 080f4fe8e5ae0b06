// A Weyl sequence through MurmurHash3's 32-bit finaliser.
import { type Double, type Int, imul, unsigned } from "./machine.ts";

/** The finaliser. Its factors are 0x85ebca6b and 0xc2b2ae35. */
export function mixed(value: Int): Int {
  const first = imul(value ^ (value >>> 16), -0x7a143595);
  const second = imul(first ^ (first >>> 13), -0x3d4d51cb);
  return second ^ (second >>> 16);
}

/** Adds 0x9e3779b9. */
export function nextState(state: Int): Int {
  return (state - 0x61c88647) | 0;
}

/** A state's number in [0, 1). */
export function fractionOf(state: Int): Double {
  return unsigned(mixed(state)) / 4294967296.0;
}
