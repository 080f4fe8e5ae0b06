import { preset } from "../../tooling/tsup-preset.ts";

export default preset({ programs: ["src/child.ts"] });
