import { OptionError } from "@openstbench/core";

/** Loads the optional package, or says how to get it. */
export async function importCluster() {
  try {
    return await import("../cluster.ts");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const remedy = "Install @openstbench/cluster beside openstbench.";
    throw new OptionError({ problem: "a queue needs a package that is not installed", remedy }, { cause });
  }
}

/** The runner for `score --queue`. An address in the environment keeps its password out of the process list. */
export async function connectQueue(queue: string | true) {
  const url = queue === true ? process.env.OPENSTBENCH_QUEUE : queue;
  if (!url) throw new OptionError({ problem: "--queue has no address", remedy: "Give one, or set OPENSTBENCH_QUEUE." });
  return (await importCluster()).queueRunner({ url });
}
