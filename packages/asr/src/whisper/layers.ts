import type { Affine, Graph, Value, Weight } from "@openstbench/runtime/internal";
import { projectInt8 } from "./int8.ts";
import type { Weights } from "./weights.ts";

/** The parts that encoder and decoder share, by the names of OpenAI's checkpoints. */
export function layersOf(g: Graph, { tensor, width }: Weights, { hasFewRows = false } = {}) {
  const vector = (name: string) => g.constant(tensor(name, [width]));
  const isInt8 = g.settings.precision === "int8";
  const project = (x: Value, weight: Weight) =>
    isInt8 ? projectInt8(g, x, weight) : g.project(x, weight, { hasFewRows });
  const affine = (name: string, outputs = width, inputs = width): Affine => ({
    weight: tensor(`${name}.weight`, [outputs, inputs]),
    bias: tensor(`${name}.bias`, [outputs]),
  });
  const apply = (x: Value, { weight, bias }: Affine) => g.add(project(x, weight), g.constant(bias));
  const linear = (x: Value, name: string) => apply(x, affine(name));
  const norm = (x: Value, name: string) =>
    g.op("LayerNormalization", [x, vector(`${name}.weight`), vector(`${name}.bias`)], { axis: -1, epsilon: 1e-5 });

  return {
    vector,
    linear,
    project,
    norm,
    /** Keys have no bias. */
    queryKeyValue: (x: Value, name: string): [Value, Value, Value] => [
      linear(x, `${name}.query`),
      project(x, tensor(`${name}.key.weight`, [width, width])),
      linear(x, `${name}.value`),
    ],
    feedForward(x: Value, block: string): Value {
      const normed = norm(x, `${block}.mlp_ln`);
      const [widen, narrow] = [affine(`${block}.mlp.0`, 4 * width), affine(`${block}.mlp.2`, width, 4 * width)];
      return isInt8 || hasFewRows ? apply(g.gelu(apply(normed, widen)), narrow) : g.feedForward(normed, widen, narrow);
    },
  };
}
