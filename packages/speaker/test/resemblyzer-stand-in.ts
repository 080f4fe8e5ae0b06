import { join } from "node:path";
import { saveTorch } from "../../../tooling/testing/checkpoints.ts";
import { standInTensors } from "../../../tooling/testing/stand-ins.ts";

/** Writes a checkpoint with Resemblyzer's keys and formula weights into `folder`, and gives its path. */
export function writeResemblyzerStandIn(folder: string): string {
  const entry = (key: string, shape: number[], spread = 0.15) => ({ key, shape, centre: 0, spread });
  const layers = [0, 1, 2].flatMap((layer) => [
    // Mel power is small, so the first layer needs large weights to hear it.
    layer === 0 ? entry("lstm.weight_ih_l0", [1024, 40], 8) : entry(`lstm.weight_ih_l${layer}`, [1024, 256]),
    entry(`lstm.weight_hh_l${layer}`, [1024, 256]),
    entry(`lstm.bias_ih_l${layer}`, [1024]),
    entry(`lstm.bias_hh_l${layer}`, [1024]),
  ]);
  const tensors = [...layers, entry("linear.weight", [256, 256]), entry("linear.bias", [256], 0.01)];
  const file = join(folder, "pretrained.pt");
  saveTorch(file, { step: 1, model_state: standInTensors({ tensors }) });
  return file;
}
