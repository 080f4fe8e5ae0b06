import { OptionError } from "@openstbench/core";
import { DEVICES, type ModelSettings, type Precision } from "@openstbench/core/internal";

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
