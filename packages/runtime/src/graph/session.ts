import { isOpenSTBenchError, ModelError, SystemError } from "@openstbench/core";
import { disposable, loadPart, messageOf } from "@openstbench/core/internal";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import type { Shape } from "../checkpoint/tensor.ts";
import { loadOnnxRuntime } from "../native.ts";
import { allowedCores } from "./cores.ts";
import { deviceTraits } from "./devices.ts";
import type { Graph, TensorData } from "./graph.ts";
import { Spill } from "./spill.ts";

/** What goes into and comes out of a session. An output can be fed again as it is. */
export type Data<Values extends TensorData = TensorData> = { readonly data: Values; readonly dims: Shape };

export interface Session {
  /** Blocks the thread while it computes, although it returns a promise. `outputs` defaults to all of them. */
  run<Name extends string = string, Values extends TensorData = Float32Array>(
    feeds: Readonly<Record<string, Data>>,
    outputs?: readonly Name[],
  ): Promise<Record<Name, Data<Values>>>;
  close(): Promise<void>;
}

/** ONNX Runtime's `SessionOptions`. Its own types need the DOM's, so naming them here would make every user need those. */
type Tuning = { readonly extra?: Readonly<Record<string, unknown>> } & (Readonly<Record<string, unknown>> | object);

const FATAL_ONLY = 4;

const isKept = (data: object): data is Tensor => "location" in data && data.location === "gpu-buffer";

/** Frees the device's memory of a kept output. Any other data is left alone. */
export function release(data: Data): void {
  if (isKept(data)) data.dispose();
}

/** Makes a graph runnable, on the device and threads of its settings. `tuning` overrides ONNX Runtime's options. */
export async function openSession(graph: Graph, tuning: Tuning = {}): Promise<Session & AsyncDisposable> {
  const [ort, { toOnnx }] = await Promise.all([
    loadOnnxRuntime(graph.settings),
    loadPart("the ONNX writer", () => import("./onnx.ts")),
  ]);
  const { device = "cpu", threads = allowedCores() } = graph.settings;
  const { file } = graph.checkpoint;
  const types = new Map(graph.inputs.map(({ name, type }) => [name, type]));
  const { provider, needs } = deviceTraits(graph.settings);
  const keptPlaces = Object.fromEntries(graph.keptOutputs.map((name) => [name, "gpu-buffer"] as const));
  const keepsAny = graph.keptOutputs.length > 0;
  const spill = new Spill();

  let session: InferenceSession;
  try {
    session = await ort.InferenceSession.create(toOnnx(graph, spill), {
      executionProviders: [{ name: device, ...provider }],
      ...(keepsAny && { preferredOutputLocation: keptPlaces }),
      intraOpNumThreads: threads,
      logSeverityLevel: FATAL_ONLY,
      // Shapes change from run to run, so a plan of memory made for one is wasted on the next. DirectML forbids one.
      enableMemPattern: false,
      ...tuning,
      extra: {
        // On a processor, that fused kernel is several times slower than the two operators that it replaces.
        optimization: device === "cpu" ? { disable_specified_optimizers: "SkipLayerNormFusion" } : {},
        session: {
          model_external_initializers_file_folder_path: spill.root,
          // Idle threads must not spin while JavaScript or another session needs the cores.
          force_spinning_stop: "1",
          ...(tuning.extra?.session as object | undefined),
        },
      },
    });
  } catch (error) {
    if (isOpenSTBenchError(error)) throw error;
    const why = messageOf(error).trim();
    if (device !== "cpu") {
      const problem = `the device "${device}" cannot be used (${why})`;
      const remedy = `It needs ${needs}, and memory for the model. Or use cpu.`;
      throw new SystemError({ problem, remedy }, { cause: error });
    }
    const remedy = "Check that the checkpoint suits this metric.";
    throw new ModelError({ file, problem: `the model could not be built (${why})`, remedy }, { cause: error });
  } finally {
    spill.remove();
  }

  let isOpen = true;
  let kept: Tensor[] = [];
  return disposable({
    async run<Name extends string, Values extends TensorData>(
      feeds: Readonly<Record<string, Data>>,
      outputs?: readonly Name[],
    ) {
      if (!isOpen) throw new ModelError({ file, problem: "the model has been closed", remedy: "Load it again." });
      try {
        const tensors: Record<string, Tensor> = {};
        for (const [name, feed] of Object.entries(feeds))
          tensors[name] = isKept(feed) ? feed : new ort.Tensor(types.get(name)!, feed.data, feed.dims);
        // With kept outputs, the binding remembers those of earlier runs, and mixes them up unless all are asked for.
        const wanted = keepsAny ? session.outputNames : (outputs ?? session.outputNames);
        const results = await session.run(tensors, wanted, { logSeverityLevel: FATAL_ONLY });
        if (keepsAny) kept = [...kept, ...Object.values(results)].filter(isKept);
        return results as unknown as Record<Name, Data<Values>>;
      } catch (error) {
        const why = messageOf(error).trim();
        if (device !== "cpu") {
          const remedy = "Check that it has memory to spare, and a current driver. Or use cpu.";
          // Not a SystemError, which ends a run: one long clip may be all that the device has no room for.
          throw new ModelError(
            { problem: `the model failed on the device "${device}" (${why})`, remedy },
            { cause: error },
          );
        }
        const remedy = "Check that the checkpoint suits this metric, and that there is memory to spare.";
        throw new ModelError({ file, problem: `the model failed (${why})`, remedy }, { cause: error });
      }
    },
    async close() {
      if (!isOpen) return;
      isOpen = false;
      // A run that is still under way would free these only after their device has gone.
      for (const tensor of kept.filter(isKept)) tensor.dispose();
      await session.release();
      spill.remove();
    },
  });
}

/** Opens the two graphs of one model. If the second fails, the first is closed again. */
export async function openSessionPair(firstGraph: Graph, secondGraph: Graph) {
  const first = await openSession(firstGraph);
  const second = await openSession(secondGraph).catch(async (error: unknown) => {
    await first.close();
    throw error;
  });
  async function close(): Promise<void> {
    await Promise.all([first.close(), second.close()]);
  }
  return [first, second, close] as const;
}
