import { fileURLToPath } from "node:url";

/** An agent's script finds these wherever it lies, even if the command was installed globally. */
export const agentAliases = () => ({
  openstbench: fileURLToPath(new URL("../dist/index.js", import.meta.url)),
  "@openstbench/streaming": fileURLToPath(import.meta.resolve("@openstbench/streaming")),
});
