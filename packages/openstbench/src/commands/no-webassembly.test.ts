import { expect, test } from "vitest";
import { resultOfCli } from "../../../../tooling/testing/cli.ts";
import { BOTH, twoSystems } from "../../test/two-systems.ts";

const NODE_OPTIONS = "--import=data:text/javascript,delete(globalThis.WebAssembly)";

test.for(["bootstrap", "randomization"])("without WebAssembly, scores and the %s test are the same", async (kind) => {
  const { resultOf, options } = twoSystems();
  const line = `${BOTH} --metrics bleu,chrf++,ter --test ${kind}`;
  const without = await resultOfCli(line.split(" "), { ...options, env: { ...options.env, NODE_OPTIONS } });
  expect(without).toEqual(await resultOf(line));
});
