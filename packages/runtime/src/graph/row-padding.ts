import type { ModelSettings } from "@openstbench/core/internal";

/** 4 kB of float32. Addresses that lie a multiple of this apart share one set of the first-level cache. */
const CACHE_PERIOD_VALUES = 1024;
const CACHE_LINE_VALUES = 16;

/**
 * How many zeros to append to rows of `width` that go into a matrix product. ONNX Runtime's AVX-512 kernel reads twelve
 * rows at once, and at a transformer's usual widths they evict each other, which costs up to a third of the speed.
 */
export function rowPadding(width: number, { device = "cpu" }: ModelSettings): number {
  return device === "cpu" && process.arch === "x64" && width % CACHE_PERIOD_VALUES === 0 ? CACHE_LINE_VALUES : 0;
}
