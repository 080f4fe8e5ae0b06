/** The libraries with native code. Their names are kept from bundlers, which would stop at the first binary. */
import { loadPart, type ModelSettings } from "@openstbench/core/internal";
import { deviceTraits } from "./graph/devices.ts";

const ONNX_RUNTIME = "onnxruntime-node";
const TOKENIZERS = "tokenizers";

const PLATFORMS = "Models need Linux (glibc), Windows, or macOS on Apple silicon.";

const onThisPlatform = (library: string) => `${library} on ${process.platform} ${process.arch}`;

export function loadOnnxRuntime(settings: ModelSettings): Promise<typeof import("onnxruntime-node")> {
  Object.assign(process.env, { ORT_DISABLE_TELEMETRY: "1" }, deviceTraits(settings).environment);
  return loadPart(onThisPlatform("ONNX Runtime"), () => import(/* webpackIgnore: true */ ONNX_RUNTIME), PLATFORMS);
}

export const loadTokenizers = (): Promise<typeof import("tokenizers")> =>
  loadPart(onThisPlatform("Hugging Face's tokenizers"), () => import(/* webpackIgnore: true */ TOKENIZERS), PLATFORMS);
