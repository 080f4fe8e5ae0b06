export { countEdits } from "./edits.ts";
