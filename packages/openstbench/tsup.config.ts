import { fewChunks } from "../../tooling/few-chunks.ts";
import { preset } from "../../tooling/tsup-preset.ts";

const SCORING = ["src/cli/program.ts", "src/cli/score-systems.ts"];

export default preset({
  programs: ["src/cli.ts"],
  esbuildPlugins: [
    fewChunks({ "src/listening": ["src/score.ts"], "src/bench": SCORING, "src/cli": SCORING, "src/commands": SCORING }),
  ],
});
