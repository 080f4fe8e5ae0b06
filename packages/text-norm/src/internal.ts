// For the sibling packages. It promises nothing.

export { type Normalizer, normalizerFor, TEXT_NORM } from "./rules.ts";
export { simplifyChinese } from "./simplify.ts";
