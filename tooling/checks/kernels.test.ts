import { expect, test } from "vitest";
import { compileKernels } from "../compile-kernels.ts";
import { repositoryPath } from "../paths.ts";

const binary = await compileKernels();

test("the committed WebAssembly is what its source compiles to (else run `pnpm kernels`)", async () => {
  const module = `// Written by \`pnpm kernels\` from \`kernels/\`. Do not edit.
export const KERNELS_BASE64: string =
  "${Buffer.from(binary).toString("base64")}";
`;
  await expect(module).toMatchFileSnapshot(repositoryPath("packages/core/src/compiled-kernels.ts"));
});

test("it is within what Chrome before 115 compiles synchronously on a page's main thread", () => {
  expect(binary.length).toBeLessThanOrEqual(4096);
});
