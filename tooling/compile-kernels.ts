// Compiles core's `src/kernels/` to WebAssembly. The result is committed, so that no build or test run waits for it.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import asc from "assemblyscript/asc";
import { repositoryPath } from "./paths.ts";

/** Nothing is allocated, so there is no runtime. Notice 210 is about the `!` that TypeScript wants after an index. */
const FLAGS = "-O3 --runtime stub --importMemory --noExportMemory --disableWarning 210 --outFile kernels.wasm";

/** AssemblyScript knows neither `type` in an import nor an extension in its path. */
function sourceOf(path: string): string | null {
  const name = basename(path).replace("machine.ts", "machine.as");
  if (!/\.(ts|as)$/.test(name)) return null;
  return readFileSync(repositoryPath("packages/core/src/kernels", name), "utf8").replace(
    /^(import|export) (type )?\{[^}]*\} from ".*";$/gm,
    (statement) => statement.replaceAll("type ", "").replace('.ts"', '"'),
  );
}

export async function compileKernels(): Promise<Uint8Array> {
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main(["index.ts", ...FLAGS.split(" ")], {
    readFile: sourceOf,
    writeFile: (_, contents) => {
      binary = contents as Uint8Array;
    },
  });
  if (error || !binary) throw new Error(`The kernels could not be compiled.\n${stderr}`, { cause: error });
  return binary;
}
