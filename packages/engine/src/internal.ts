// For the sibling packages. It promises nothing.
export { assertMetric } from "./contract.ts";
export { makeDescribed } from "./descriptions.ts";
