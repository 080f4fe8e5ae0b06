// Here the processor plays the devices that we have not: it runs the graph that was built for one, and can be made to err.
import { bleurtMetric, loadBleurt } from "@openstbench/bleurt";
import { evaluate } from "@openstbench/engine";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadOnnxRuntime } from "../../packages/runtime/src/native.ts";
import { DEVICE_CASES, PROOF_CASES } from "../testing/device-cases.ts";
import { folderWith } from "../testing/folders.ts";
import { standIn, writeStandIn } from "../testing/stand-ins.ts";

const ort = await loadOnnxRuntime({});
const create = ort.InferenceSession.create.bind(ort.InferenceSession);
afterEach(() => void vi.restoreAllMocks());

type Provider = { name: string };
type Fault = (value: number) => number;

/** Gives the providers of the sessions that are opened from now on. `fault` spoils every float that a device puts out. */
function playDevice(fault?: Fault): Provider[] {
  const providers: Provider[] = [];
  vi.spyOn(ort.InferenceSession, "create").mockImplementation(async (model, options) => {
    const provider = options!.executionProviders![0] as Provider;
    providers.push(provider);
    const session = await create(model, { ...options, executionProviders: ["cpu"] });
    if (provider.name === "cpu" || fault === undefined) return session;
    const run = session.run.bind(session);
    vi.spyOn(session, "run").mockImplementation(async (...inputs) => {
      const outputs = await run(...inputs);
      for (const { data } of Object.values(outputs)) if (data instanceof Float32Array) data.set(data.map(fault));
      return outputs;
    });
    return session;
  });
  return providers;
}

const onePercentHigh: Fault = (value) => 1.01 * value;

function freshBleurt(): string {
  const folder = folderWith();
  writeStandIn("bleurt", folder);
  return folder;
}

// DirectML's graphs are CUDA's, and WebGPU's run on WebGPU itself.
describe.for(["cuda", "coreml"] as const)("the graph for %s gives the publisher's answers", (device) => {
  test.for(DEVICE_CASES)("$name", async ({ check }) => {
    const providers = playDevice();
    await check(device);
    expect(providers[0]!.name).toBe(device);
  });
});

describe("a device that gives wrong values", () => {
  test.for(DEVICE_CASES)("is refused by $name", async ({ check }) => {
    playDevice((value) => 1.01 * value + 0.01);
    await expect(check("dml")).rejects.toMatchObject({
      code: "OPENSTBENCH_SYSTEM",
      message: expect.stringContaining('the device "dml" gives wrong values'),
    });
  });

  test.for([
    { fault: onePercentHigh, said: "its scores differ from the processor's by 1.0e-2 of their size" },
    { fault: () => 0, said: "its scores differ from the processor's by 1.0e+0 of their size" },
  ])("is told that $said", async ({ fault, said }) => {
    playDevice(fault);
    await expect(loadBleurt({ model: freshBleurt(), device: "cuda" })).rejects.toThrow(said);
  });

  test.for(PROOF_CASES)("is refused by $name, if they are far off", async ({ check }) => {
    playDevice((value) => 2 * value + 0.5);
    await expect(check("dml")).rejects.toThrow('the device "dml" gives wrong values');
  });

  test.for(DEVICE_CASES)("is refused by $name, if they are not numbers", async ({ check }) => {
    playDevice(() => Number.NaN);
    await expect(check("cuda")).rejects.toMatchObject({
      code: "OPENSTBENCH_SYSTEM",
      message: expect.stringContaining('the device "cuda" gives wrong values'),
    });
  });

  test("gives a run no score", async () => {
    playDevice(onePercentHigh);
    const metric = bleurtMetric({ model: standIn("bleurt").folder, device: "cuda" });
    const samples = [{ id: "1", hypothesis: "Yes", references: ["Yes"] }];
    const { result } = await evaluate({ systems: [{ name: "a", samples }], metrics: [metric] });
    const reason = expect.stringContaining('the device "cuda" gives wrong values for BLEURT');
    expect(result.systems[0]!.scores.bleurt).toMatchObject({ value: null, failed: true, reason });
  });
});

test("the processor is asked once, and a device that goes wrong later is still refused", async () => {
  const options = { model: freshBleurt(), device: "cuda" } as const;
  const providers = playDevice();
  for (let load = 0; load < 2; load++) await (await loadBleurt(options)).close();
  expect(providers.map(({ name }) => name)).toEqual(["cuda", "cpu", "cuda"]);
  playDevice(onePercentHigh);
  await expect(loadBleurt(options)).rejects.toThrow("gives wrong values");
});

test("CUDA starts with TF32 off, and Core ML as an ML Program without the Neural Engine", async () => {
  vi.stubEnv("NVIDIA_TF32_OVERRIDE", "1");
  const providers = playDevice();
  for (const device of ["cuda", "coreml"] as const)
    await (await loadBleurt({ model: standIn("bleurt").folder, device })).close();
  expect(process.env.NVIDIA_TF32_OVERRIDE).toBe("0");
  // COREML_FLAG_CREATE_MLPROGRAM | COREML_FLAG_USE_CPU_AND_GPU, in coreml_provider_factory.h.
  expect(providers).toContainEqual({ name: "coreml", coreMlFlags: 0x030 });
  vi.unstubAllEnvs();
});

test("where CUDA cannot start, the error names the versions that it needs, and not the checkpoint", async () => {
  vi.spyOn(ort.InferenceSession, "create").mockRejectedValue(new Error("Failed to load shared library"));
  const error = String(await loadBleurt({ model: standIn("bleurt").folder, device: "cuda" }).catch(String));
  expect(error).toContain("CUDA 13, cuDNN 9");
  expect(error).not.toContain("checkpoint");
});
