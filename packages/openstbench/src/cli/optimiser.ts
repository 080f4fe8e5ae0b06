/** How much bytecode a function runs between two looks of the optimiser. V8's own choice is 67,584 bytes. */
const INTERRUPT_BUDGET = 500_000;

/**
 * Node 20 has no tier between its baseline code and its costly optimiser, which so takes as much processor time as a
 * short run does, for code that is ready too late. This keeps it to what stays hot. Later versions lack the flag.
 */
export function optimiseOnlyHotCode(): void {
  if (!process.versions.node.startsWith("20.")) return;
  process.getBuiltinModule("node:v8").setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGET}`);
}
