// What is said of a model without loading the runtime, which exports these names to users.
import type { WorkContext } from "./metric.ts";

/** The execution providers of ONNX Runtime that `device` may name. Which of them work depends on the machine. */
export const DEVICES = ["cpu", "cuda", "coreml", "dml", "webgpu"] as const;
/** Where a model runs. `dml` is DirectML, on Windows. */
export type Device = (typeof DEVICES)[number];

/** The values that `precision` may have. Not every model takes `int8`. */
export const PRECISIONS = ["float32", "int8"] as const;
/** How a model's weights are held. `int8` moves the numbers, so it is in the signature. */
export type Precision = (typeof PRECISIONS)[number];

/** The JSON-safe settings that every metric with a model takes. */
export type ModelSettings = {
  /** A checkpoint or its folder, a Hugging Face id such as `owner/name` or `owner/name@revision`, or a short name. */
  readonly model?: string;
  /** Default: `cpu`. A device that is missing is an error, never a quiet fall back. */
  readonly device?: Device;
  /** Default: the cores that this process is allowed. */
  readonly threads?: number;
  /** Default: `float32`. A model whose drift at another precision has not been measured refuses it. */
  readonly precision?: Precision;
};

/** What every `load…` function takes. */
export type ModelOptions = ModelSettings & WorkContext;

/** A published answer beside what the user's copy of the model gave. */
export type ModelCheck = {
  readonly name: string;
  readonly expected: number | string;
  readonly got: number | string;
  readonly passed: boolean;
};

/** What `openstbench models` and `openstbench metrics` know of a model role. */
export interface ModelCard {
  readonly role: string;
  readonly label: string;
  /** `undefined` where the publisher offers no download that a program can follow. */
  readonly defaultModel: string | undefined;
  /** Of the default model. */
  readonly downloadBytes: number;
  /** Of the default model's weights. */
  readonly licence: string;
  /** Whether all its files are on disk. Never uses the network. */
  isLocal(options?: ModelOptions): Promise<boolean>;
  /** The commit, or `sha256:…`, that a download is held to, and the commit of the copy on disk. Never uses the network. */
  revisions?(options?: ModelOptions): Promise<{ readonly pinned?: string; readonly onDisk?: string }>;
  /** Downloads what is missing. */
  pull(options?: ModelOptions): Promise<void>;
  /** Scores the published known answers. The list is empty where none is published for this model. */
  verify(options?: ModelOptions): Promise<ModelCheck[]>;
}
