export { listFolder } from "./folder.ts";
export type { DatasetInputs, Input, NamedInput } from "./inputs.ts";
export { INPUT_LIMITS } from "./limits.ts";
export { type LoadedSystems, loadSystems } from "./load.ts";
export { type ReadTextsOptions, readTexts } from "./read-texts.ts";
export { type ReadTextOptions, readTextFile } from "./text-file.ts";
