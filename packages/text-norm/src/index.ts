export { normalizeAsSpoken, normalizeAsWhisper } from "./normalize.ts";
export type { TextNorm } from "./rules.ts";
