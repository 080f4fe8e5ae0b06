import type { Device, ModelSettings } from "@openstbench/core/internal";

type Traits = {
  /** Options of ONNX Runtime's execution provider. */
  readonly provider?: Readonly<Record<string, number>>;
  /** Variables that the device's libraries read when they start. */
  readonly environment?: Readonly<Record<string, string>>;
  /** How many times a processor's batch it takes. There a small batch stays in cache; a GPU needs more work at once. */
  readonly batchScale: number;
  /** Whether onnxruntime-node can leave an output on it, to be fed again. */
  readonly keepsOutputs?: boolean;
  readonly needs?: string;
};

/** Core ML's older format, and the Neural Engine under either format, compute in float16. */
const COREML_ML_PROGRAM = 0x010;
const COREML_CPU_AND_GPU = 0x020;

const TRAITS: Readonly<Record<Device, Traits>> = {
  cpu: { batchScale: 1 },
  cuda: {
    // cuBLAS and cuDNN round factors to 10 bits by default, and the binding does not pass on `use_tf32`.
    environment: { NVIDIA_TF32_OVERRIDE: "0" },
    batchScale: 8,
    needs: "Linux x64, CUDA 13, cuDNN 9, and the libraries that onnxruntime-node's install script fetches",
  },
  // These three are as often a laptop's, with little memory.
  coreml: { provider: { coreMlFlags: COREML_ML_PROGRAM | COREML_CPU_AND_GPU }, batchScale: 4, needs: "macOS" },
  dml: { batchScale: 4, needs: "Windows and a DirectX 12 device" },
  webgpu: { batchScale: 4, keepsOutputs: true, needs: "a GPU with a Vulkan, Metal or DirectX 12 driver" },
};

export const deviceTraits = ({ device = "cpu" }: ModelSettings): Traits => TRAITS[device];

export const isOnProcessor = ({ device = "cpu" }: ModelSettings): boolean => device === "cpu";

/** A batch size that suits the device, from the one that suits a processor. A device that is refused later gets that one. */
export const scaledToDevice = (size: number, settings: ModelSettings): number =>
  size * (deviceTraits(settings)?.batchScale ?? 1);
