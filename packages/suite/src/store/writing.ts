import { SystemError } from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";

/** Ends the whole run, unlike a fault of one system: nothing more could be kept. */
export class StoreError extends SystemError {}

export function writing<Value>(file: string, write: () => Value): Value {
  try {
    return write();
  } catch (cause) {
    const problem = `outputs cannot be written here (${(cause as NodeJS.ErrnoException).code ?? messageOf(cause)})`;
    const remedy = "Make room or choose another folder. The outputs so far are kept, and the same command carries on.";
    throw new StoreError({ file, problem, remedy }, { cause });
  }
}
