// `pnpm bench [NAME…]` runs the named `NAME.bench.ts` files of this folder, or all of them, and prints a table.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { messageOf } from "@openstbench/core/internal";
import type { Benchmark } from "./harness.ts";

const SUFFIX = ".bench.ts";
const known = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0)
  throw new Error(`No benchmark is named ${unknown.join(", ")}. Choose from ${known.join(", ")}.`);

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}\n`);
console.log("| Work | Measured | Target | Met |\n|---|---|---|---|");
for (const name of asked.length > 0 ? asked : known) {
  try {
    const { default: benchmark } = (await import(`./${name}${SUFFIX}`)) as { default: Benchmark };
    for (const { work, measured, target, met } of await benchmark()) {
      console.log(`| ${work} | ${measured} | ${target} | ${met ? "yes" : "no"} |`);
    }
  } catch (error) {
    console.error(`${name} failed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
