import { isOpenSTBenchError, OpenSTBenchError } from "@openstbench/core";
import type { SuiteSet, SuiteSystem } from "./file/read-suite.ts";

/** Says which entry of the suite a fault concerns. One that names no file of its own gets the entry's line. */
export async function concerning<Value>(entry: SuiteSet | SuiteSystem, work: () => Value | Promise<Value>) {
  try {
    return await work();
  } catch (cause) {
    if (!isOpenSTBenchError(cause)) throw cause;
    const { fault, code } = cause;
    const problem = `${"path" in entry.keys ? "set" : "system"} "${entry.name}": ${fault.problem}`;
    throw new OpenSTBenchError(code, { ...fault, ...(fault.file === undefined && entry.place), problem }, { cause });
  }
}
