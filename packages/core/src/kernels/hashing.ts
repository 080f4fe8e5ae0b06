import { clz32, type Int, imul } from "./machine.ts";

/** The golden ratio's fraction in 32 bits, rounded to a prime: 0x9e3779b1. */
const GOLDEN_RATIO: Int = -0x61c8864f;

/** Spreads a value's bits upwards, so that the highest can choose a slot. */
export function scattered(value: Int): Int {
  return imul(value, GOLDEN_RATIO);
}

/** The bits of an index into a hash table that `entries` leave at least half empty. */
export function tableBits(entries: Int): Int {
  return 33 - clz32(entries | 1);
}
