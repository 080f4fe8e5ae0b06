import { isOpenSTBenchError, OpenSTBenchError } from "@openstbench/core";
import type { SuiteSet, SuiteSystem } from "./file/read-suite.ts";
import { inSuiteWords } from "./option-words.ts";

/** Says which entry of the suite a fault concerns. One that names no file of its own gets the entry's line. */
export async function concerning<Value>(entry: SuiteSet | SuiteSystem, work: () => Value | Promise<Value>) {
  try {
    return await inSuiteWords(work);
  } catch (cause) {
    if (!isOpenSTBenchError(cause)) throw cause;
    const { fault, code } = cause;
    const problem = `${"path" in entry.keys ? "set" : "system"} "${entry.name}": ${fault.problem}`;
    const place = fault.file === undefined && entry.place;
    throw new OpenSTBenchError(code, { ...fault, ...place, problem }, { cause });
  }
}
