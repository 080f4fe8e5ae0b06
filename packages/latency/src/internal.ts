// For the sibling packages. It promises nothing.
export { repairElapsed } from "./clocks.ts";
export { cuesOf, withComputation } from "./heard.ts";
export { traceFault } from "./trace-faults.ts";
