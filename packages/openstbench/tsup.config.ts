import { preset } from "../../tooling/tsup-preset.ts";

export default preset({ programs: ["src/cli.ts"] });
