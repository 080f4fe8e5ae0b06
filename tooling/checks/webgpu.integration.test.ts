// ONNX Runtime's real WebGPU provider, on a Vulkan driver that needs no GPU.
import { tmpdir } from "node:os";
import { WHISPER_CARD } from "@openstbench/asr";
import { expect, test } from "vitest";
import { DEVICE_CASES, PROOF_CASES } from "../testing/device-cases.ts";

// Debian's Chromium brings SwiftShader. Mesa's lavapipe, which `.ci/run` names if it can, is several times as fast.
process.env.VK_ICD_FILENAMES ??= "/usr/lib/chromium/vk_swiftshader_icd.json";
process.env.XDG_RUNTIME_DIR ??= tmpdir();

const device = "webgpu";

test.for(DEVICE_CASES)("the $name stand-in gives its publisher's answers", ({ check }) => check(device));

// A recorded clip would take each of these minutes. Loading compares a short sound with the processor, and throws if they differ.
test.for(PROOF_CASES)("the stand-in for $name gives the processor's answers", async ({ check }) => {
  await expect(check(device)).resolves.toBeUndefined();
});

test("Whisper tiny has openai-whisper's text, word times and probability", async () => {
  const checks = await WHISPER_CARD.verify({ model: "tiny", device });
  expect(checks).toMatchObject([{ passed: true }, { passed: true }, { passed: true }, { passed: true }]);
});
