import { isOpenSTBenchError, OpenSTBenchError } from "@openstbench/core";
import type { SuiteSet, SuiteSystem } from "./file/read-suite.ts";

/** The readers advise a flag that a suite has as a key. */
export const inSuiteTerms = (advice: string): string =>
  advice.replace(/"--column (\w+)=([^"]*)"|--column (\w+)=(\S*\w)|--column\b/g, (_, ...[quoted, title, bare, word]) =>
    (quoted ?? bare) ? `columns: { ${quoted ?? bare}: ${title ?? word} }` : "columns",
  );

/** Says which entry of the suite a fault concerns. One that names no file of its own gets the entry's line. */
export async function concerning<Value>(entry: SuiteSet | SuiteSystem, work: () => Value | Promise<Value>) {
  try {
    return await work();
  } catch (cause) {
    if (!isOpenSTBenchError(cause)) throw cause;
    const { fault, code } = cause;
    const problem = `${"path" in entry.keys ? "set" : "system"} "${entry.name}": ${fault.problem}`;
    const place = fault.file === undefined && entry.place;
    throw new OpenSTBenchError(code, { ...fault, ...place, problem, remedy: inSuiteTerms(fault.remedy) }, { cause });
  }
}
