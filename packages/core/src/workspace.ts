// Runs the kernels. WebAssembly is fast from its first call, where JavaScript needs most of a short run to warm up.
import { KERNELS_BASE64 } from "./compiled-kernels.ts";
import { messageOf, SystemError } from "./errors.ts";
import type * as source from "./kernels/index.ts";

/** Where a kernel's source takes an array, the compiled kernel takes that array's `byteOffset`. */
type Compiled<Kernel> = Kernel extends (...given: infer Given) => infer Value
  ? (...given: { [At in keyof Given]: Given[At] extends ArrayBufferView ? number : Given[At] }) => Value
  : never;

type Kernels = { readonly [Name in keyof typeof source]: Compiled<(typeof source)[Name]> };

/** Memory that starts at `address`, and the kernels that can reach it. It holds whatever its last user left there. */
export type Workspace = { readonly kernels: Kernels; readonly memory: Int32Array; readonly address: number };

/** As much of it as is used here. TypeScript has its types only among the browser's. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
};

const INTEGERS_PER_PAGE = 2 ** 14;

const REMEDY =
  "In a browser, add 'wasm-unsafe-eval' to the script-src of the Content-Security-Policy. " +
  "Under a limit on virtual memory (ulimit -v), set NODE_OPTIONS=--disable-wasm-trap-handler.";

let compiled: object | undefined;

function newWorkspace(integers: number): Workspace {
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (byte) => byte.charCodeAt(0)));
    const pages = Math.ceil(integers / INTEGERS_PER_PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
    return { kernels, memory: new Int32Array(memory.buffer), address: 0 };
  } catch (cause) {
    throw new SystemError({ problem: `WebAssembly cannot run here (${messageOf(cause)})`, remedy: REMEDY }, { cause });
  }
}

/** Each has a part of one memory to itself, as a memory reserves gigabytes of addresses. Unused pages cost nothing. */
const USES = ["counting", "drawing", "summing"] as const;
const INTEGERS_PER_USE = 2 ** 21;

let shared: readonly Workspace[] | undefined;

function sharedWorkspaces(): Workspace[] {
  const { kernels, memory } = newWorkspace(USES.length * INTEGERS_PER_USE);
  return USES.map((_, at) => {
    const part = memory.subarray(at * INTEGERS_PER_USE, (at + 1) * INTEGERS_PER_USE);
    return { kernels, memory: part, address: part.byteOffset };
  });
}

/** The one workspace of this use. Larger work gets its own, since a memory shrinks only by being collected. */
export function workspaceFor(use: (typeof USES)[number], integers: number): Workspace {
  if (integers > INTEGERS_PER_USE) return newWorkspace(integers);
  shared ??= sharedWorkspaces();
  return shared[USES.indexOf(use)]!;
}

/** Lays arrays side by side in a workspace. Doubles must come first, since they lie at multiples of eight bytes. */
export function arraysIn({ memory: { buffer }, address }: Workspace) {
  let next = address;
  return <View extends ArrayBufferView>(
    Type: new (...place: [ArrayBufferLike, number, number]) => View,
    length: number,
  ) => {
    const view = new Type(buffer, next, length);
    next += view.byteLength;
    return view;
  };
}
