declare module "@echogarden/fvad-wasm" {
  export default function load(): Promise<{
    HEAP16: Int16Array;
    _malloc(bytes: number): number;
    _fvad_new(): number;
    _fvad_reset(detector: number): void;
    _fvad_set_mode(detector: number, mode: number): number;
    _fvad_set_sample_rate(detector: number, sampleRate: number): number;
    _fvad_process(detector: number, samples: number, length: number): number;
  }>;
}
