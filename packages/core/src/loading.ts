/** What a package loads late: a library, or a file that it ships. A bundler may have broken it or left it behind. */
import { isOpenSTBenchError, messageOf, SystemError } from "./errors.ts";

const REMEDY =
  'If this program is bundled, keep "openstbench" and "@openstbench/*" out of the bundle: list them in ' +
  "esbuild's external, or each by its name in Next.js's serverExternalPackages. Otherwise install the packages again.";

export function loadFailure(part: string, cause: unknown, advice = ""): SystemError {
  const problem = `${part} could not be loaded (${messageOf(cause).split("\n", 1)[0]})`;
  return new SystemError({ problem, remedy: `${REMEDY} ${advice}`.trim() }, { cause });
}

/** For a `catch` that blames a file, a server or a sample: none of them is the cause of a failure to load. */
export function rethrowLoadFailure(error: unknown): void {
  if (isOpenSTBenchError(error) && error.fault.remedy.startsWith(REMEDY)) throw error;
}

/** A bundle runs a module only once. After a failure, importing it again would give what is left of it, and no error. */
const failures = new Map<string, SystemError>();

/** Gives what `load` does, or a `SystemError` that names `part`. Callers that share a library give the same name. */
export async function loadPart<Loaded>(part: string, load: () => Promise<Loaded>, advice?: string): Promise<Loaded> {
  if (failures.has(part)) throw failures.get(part);
  try {
    return await load();
  } catch (cause) {
    const failure = failures.get(part) ?? loadFailure(part, cause, advice);
    // A fault of the file system, such as too many open files, may pass.
    if (!/^E(MFILE|NFILE|NOMEM|IO)$/.test(Object(cause).code)) failures.set(part, failure);
    throw failure;
  }
}
