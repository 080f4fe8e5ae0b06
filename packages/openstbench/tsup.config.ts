import { preset } from "../../tooling/tsup-preset.ts";

export default preset({ entry: ["src/index.ts", "src/cli.ts", "src/factories.ts", "src/cluster.ts"] });
