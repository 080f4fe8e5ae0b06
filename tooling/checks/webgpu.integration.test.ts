// ONNX Runtime's real WebGPU provider, on a Vulkan driver that needs no GPU.
import { tmpdir } from "node:os";
import { loadWhisper, WHISPER_CARD } from "@openstbench/asr";
import { loadEmotion } from "@openstbench/emotion";
import { loadModel } from "@openstbench/runtime/internal";
import { loadWavlm } from "@openstbench/speaker";
import { loadUtmos } from "@openstbench/utmos";
import { expect, test } from "vitest";
import { writeWhisper } from "../../packages/asr/test/stand-in.ts";
import { BEATS } from "../../packages/events/src/beats.ts";
import { DEVICE_CASES } from "../testing/device-cases.ts";
import { folderWith } from "../testing/folders.ts";
import { standIn } from "../testing/stand-ins.ts";

// Debian's Chromium brings SwiftShader. Mesa's lavapipe, which `.ci/run` names if it can, is several times as fast.
process.env.VK_ICD_FILENAMES ??= "/usr/lib/chromium/vk_swiftshader_icd.json";
process.env.XDG_RUNTIME_DIR ??= tmpdir();

const device = "webgpu";
const on = (name: string) => ({ model: standIn(name).file, device }) as const;

test.for(DEVICE_CASES)("the $name stand-in gives its publisher's answers", ({ check }) => check(device));

// A recorded clip would take each of these minutes. Loading compares a short sound with the processor, and throws if they differ.
test.for([
  { name: "UTMOS", load: () => loadUtmos(on("utmos")) },
  { name: "WavLM-large with ECAPA-TDNN", load: () => loadWavlm(on("wavlm-ecapa")) },
  { name: "emotion2vec+", load: () => loadEmotion({ model: standIn("emotion2vec").folder, device }) },
  { name: "BEATs", load: () => loadModel(BEATS, on("beats")) },
  {
    name: "Whisper at int8",
    load: () => loadWhisper({ model: writeWhisper(folderWith()), device, precision: "int8" }),
  },
])("the stand-in for $name gives the processor's answers", async ({ load }) => {
  await expect(load().then((model) => model.close())).resolves.toBeUndefined();
});

test("Whisper tiny has openai-whisper's text, word times and probability", async () => {
  const checks = await WHISPER_CARD.verify({ model: "tiny", device });
  expect(checks).toMatchObject([{ passed: true }, { passed: true }, { passed: true }, { passed: true }]);
});
