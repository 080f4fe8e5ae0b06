declare module "@echogarden/kissfft-wasm" {
  export default function load(): Promise<{
    HEAPF32: Float32Array;
    _malloc(bytes: number): number;
    _kiss_fftr_alloc(size: number, inverse: 0 | 1, memory: 0, memoryLength: 0): number;
    _kiss_fftr(plan: number, input: number, output: number): void;
  }>;
}
