// Runs the kernels. WebAssembly is fast from its first call, where JavaScript needs most of a short run to warm up.
import { KERNELS_BASE64 } from "./compiled-kernels.ts";
import * as source from "./kernels/index.ts";

/** Memory, which holds whatever its last user left there, and the kernels that can reach it. */
export type Workspace = {
  readonly kernels: typeof source;
  readonly memory: Int32Array;
  /** An array in `memory`, as the kernels take it. Compiled ones take its address. */
  at<View extends ArrayBufferView>(view: View): View;
};

/** As much of it as is used here. TypeScript has its types only among the browser's. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: typeof source };
};

const INTEGERS_PER_PAGE = 2 ** 14;

const addressOf = <View extends ArrayBufferView>(view: View) => view.byteOffset as unknown as View;

let compiled: object | undefined;

function newWorkspace(integers: number): Workspace {
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (byte) => byte.charCodeAt(0)));
    const pages = Math.ceil(integers / INTEGERS_PER_PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
    return { kernels, memory: new Int32Array(memory.buffer), at: addressOf };
  } catch {
    // A page's Content-Security-Policy or a cluster's `ulimit -v` can refuse WebAssembly. The same source then runs as it is.
    return { kernels: source, memory: new Int32Array(integers), at: (view) => view };
  }
}

/** Each has a part of one memory to itself, as a memory reserves gigabytes of addresses. Unused pages cost nothing. */
const USES = ["counting", "drawing", "summing"] as const;
const INTEGERS_PER_USE = 2 ** 21;

let shared: readonly Workspace[] | undefined;

function sharedWorkspaces(): Workspace[] {
  const whole = newWorkspace(USES.length * INTEGERS_PER_USE);
  return USES.map((_, use) => ({
    ...whole,
    memory: whole.memory.subarray(use * INTEGERS_PER_USE, (use + 1) * INTEGERS_PER_USE),
  }));
}

/** The one workspace of this use. Larger work gets its own, since a memory shrinks only by being collected. */
export function workspaceFor(use: (typeof USES)[number], integers: number): Workspace {
  if (integers > INTEGERS_PER_USE) return newWorkspace(integers);
  shared ??= sharedWorkspaces();
  return shared[USES.indexOf(use)]!;
}

/** Lays arrays side by side in a workspace. Doubles must come first, since they lie at multiples of eight bytes. */
export function arraysIn({ memory: { buffer, byteOffset } }: Workspace) {
  let next = byteOffset;
  return <View extends ArrayBufferView>(
    Type: new (...place: [ArrayBufferLike, number, number]) => View,
    length: number,
  ) => {
    const view = new Type(buffer, next, length);
    next += view.byteLength;
    return view;
  };
}
