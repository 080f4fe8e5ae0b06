import { type ChildProcess, fork } from "node:child_process";
import { shippedFile } from "@openstbench/core/internal/node";

const LOADER_FLAG = /^--(import|require|loader|experimental-loader)(=|$)/;

/** The child needs our module loaders, as for TypeScript, but not `--eval` or `--inspect`. */
const loaderFlags = () =>
  process.execArgv.filter(
    (flag, index, all) => LOADER_FLAG.test(flag) || LOADER_FLAG.exec(all[index - 1] ?? "")?.[2] === "",
  );

export const startChild = (): ChildProcess =>
  fork(
    shippedFile("@openstbench/engine", "child.js", () => new URL("../dist/child.js", import.meta.url)),
    {
      execArgv: loaderFlags(),
      serialization: "advanced",
      // Whatever a metric prints must stay out of our standard output.
      stdio: ["ignore", 2, 2, "ipc"],
    },
  );
