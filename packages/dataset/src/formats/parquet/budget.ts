import { InputError } from "@openstbench/core";
import { INPUT_LIMITS } from "../../limits.ts";

const REMEDY = "Keep only the columns that are scored, or split the file.";

export function overLimit(file: string, limit: string): InputError {
  return new InputError({ file, problem: `holds more than the limit of ${limit}`, remedy: REMEDY });
}

export const tooManyBytes = (file: string) => overLimit(file, `${INPUT_LIMITS.parquetBytes / 1e6} MB once unpacked`);

export const tooManyValues = (file: string) => overLimit(file, `${INPUT_LIMITS.parquetValues} values`);

/** A size or count from the file, which can state any number, or none. */
export function countOf(stated: number | bigint | undefined, most: number, what: string): number {
  const count = Number(stated);
  if (Number.isInteger(count) && count >= 0 && count <= most) return count;
  throw new Error(`${what} is out of range`);
}

/** Running totals of what only the pages show. Each throws once it is over its limit. */
export type Budget = Readonly<Record<"dictionaryValues" | "prefixBytes" | "cellBytes", (more: number) => void>>;

export function budgetFor(file: string): Budget {
  const upTo = (limit: number, fault: (file: string) => InputError) => {
    let total = 0;
    return (more: number) => {
      total += more;
      if (total > limit) throw fault(file);
    };
  };
  return {
    dictionaryValues: upTo(INPUT_LIMITS.parquetValues, tooManyValues),
    prefixBytes: upTo(INPUT_LIMITS.parquetBytes, tooManyBytes),
    cellBytes: upTo(INPUT_LIMITS.parquetBytes, tooManyBytes),
  };
}
