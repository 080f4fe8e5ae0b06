import { isOpenSTBenchError } from "@openstbench/core";
import fc from "fast-check";
import type { Table } from "../src/table.ts";

export const FUZZ = {
  numRuns: Number(process.env.OPENSTBENCH_FUZZ_RUNS ?? 100),
  seed: Number(process.env.OPENSTBENCH_FUZZ_SEED ?? 1),
};

/** A few edits at any place. Most overwrite, since a binary file whose offsets have all moved is refused at once. */
export function mutationsOf(seed: Uint8Array, piece: fc.Arbitrary<Uint8Array>): fc.Arbitrary<Buffer> {
  const place = fc.noBias(fc.nat(seed.length));
  const removed = fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: fc.nat(6) });
  return fc
    .array(fc.tuple(place, removed, piece), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce<Buffer>(
        (bytes, [at, length, added]) =>
          Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + (length ?? added.length))]),
        Buffer.from(seed),
      ),
    );
}

/** The table, or nothing if it was refused with a typed error. */
export async function tableOrRefusal(read: () => Table | Promise<Table>): Promise<Table | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isOpenSTBenchError(error)) return undefined;
    throw error;
  }
}
