import { preset } from "../../tooling/tsup-preset.ts";

export default preset({ entry: ["src/index.ts", "src/graph.ts", "src/model.ts", "src/text.ts", "src/speech.ts"] });
