import { OptionError, type WorkContext } from "@openstbench/core";

export const DEVICES = ["cpu", "cuda", "coreml", "dml", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];

export const PRECISIONS = ["float32", "int8"] as const;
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

const MOST_THREADS = 1024;

export function checkSettings(settings: ModelSettings, label: string, precisions: readonly Precision[]): void {
  const { model, device = "cpu", threads = 1, precision = "float32" } = settings;
  const refuse = (problem: string, remedy: string) => {
    throw new OptionError({ problem, remedy });
  };
  if (model !== undefined && (typeof model !== "string" || model.trim() === ""))
    refuse(`the model of ${label} is ${JSON.stringify(model)}`, "Give a path or a Hugging Face id, or leave it out.");
  if (!DEVICES.includes(device)) refuse(`there is no device "${device}"`, `Choose from ${DEVICES.join(", ")}.`);
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS)
    refuse(`${threads} is not a number of threads`, `Give a whole number from 1 to ${MOST_THREADS}.`);
  if (!precisions.includes(precision))
    refuse(`${label} does not run at ${precision} precision`, `Use ${precisions.join(" or ")} for it.`);
}
