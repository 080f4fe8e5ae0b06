import { fewChunks } from "../../tooling/few-chunks.ts";
import { preset } from "../../tooling/tsup-preset.ts";

export default preset({ esbuildPlugins: [fewChunks({ src: ["src/load.ts"] })] });
