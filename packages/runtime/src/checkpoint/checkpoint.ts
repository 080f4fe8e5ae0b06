import { statSync } from "node:fs";
import { ModelError } from "@openstbench/core";
import { isRecord } from "@openstbench/core/internal";
import { damaged, readBytes } from "./files.ts";
import { readSafetensors } from "./safetensors.ts";
import { StoredTensor } from "./tensor.ts";
import { LEGACY_MAGIC, readTorchLegacy, readTorchZip } from "./torch.ts";
import { ZIP_MAGIC } from "./zip.ts";

/** `undefined` stands for any length. */
export type ExpectedShape = readonly (number | undefined)[];

/** The named tensors of a model file. Only the index is in memory, and no file stays open. */
export class Checkpoint {
  readonly file: string;
  readonly #content: Readonly<Record<string, unknown>>;
  readonly #prefix: string;

  constructor(file: string, content: Readonly<Record<string, unknown>>, prefix = "") {
    this.file = file;
    this.#content = content;
    this.#prefix = prefix;
  }

  keys(): string[] {
    const keys = Object.keys(this.#content).filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => key.slice(this.#prefix.length));
  }

  has(key: string): boolean {
    return Object.hasOwn(this.#content, this.#prefix + key);
  }

  /** Anything saved beside the tensors, such as `hyper_parameters`, as plain records and arrays. */
  value(key: string): unknown {
    return this.has(key) ? this.#content[this.#prefix + key] : undefined;
  }

  /** The dictionary that is nested under `key`, such as `state_dict`. */
  under(key: string): Checkpoint {
    const content = this.value(key);
    if (!isRecord(content) || content instanceof StoredTensor) throw this.mismatch(`there is no "${key}" in it`);
    return new Checkpoint(this.file, content);
  }

  /** The tensors whose keys begin with `prefix`, such as `encoder.model.`, by the rest of their keys. */
  within(prefix: string): Checkpoint {
    return new Checkpoint(this.file, this.#content, this.#prefix + prefix);
  }

  /** A tensor that is missing, or not of the given shape, is an error that names it. */
  tensor(key: string, shape?: ExpectedShape): StoredTensor {
    const tensor = this.value(key);
    const name = this.#prefix + key;
    if (!(tensor instanceof StoredTensor)) throw this.mismatch(`the tensor "${name}" is missing`);
    const fits = (length: number | undefined, axis: number) => length === undefined || length === tensor.shape[axis];
    if (shape && !(shape.length === tensor.shape.length && shape.every(fits))) {
      const expected = shape.map((length) => length ?? "any").join(", ");
      throw this.mismatch(`the tensor "${name}" has shape [${tensor.shape.join(", ")}], not [${expected}]`);
    }
    return tensor;
  }

  /** How many numbered blocks there are: `count("encoder.layer.")` is 24 for `encoder.layer.0.…` to `.23.…`. */
  count(prefix: string): number {
    const keys = this.within(prefix).keys();
    const numbers = new Set(keys.map((key) => Number.parseInt(key, 10)));
    numbers.delete(Number.NaN);
    return numbers.size;
  }

  /** The error for a file that is sound but holds another model. */
  mismatch(problem: string): ModelError {
    const remedy = "This checkpoint is of another architecture. Check which model was given for which metric.";
    return new ModelError({ file: this.file, problem, remedy });
  }
}

async function readContent(file: string): Promise<Record<string, unknown>> {
  const { size } = statSync(file);
  const head = readBytes(file, 0, Math.min(size, 64));
  let content: unknown;
  if (head.toString("latin1", 0, 4) === ZIP_MAGIC) content = await readTorchZip(file, size);
  else if (head[0] === 0x80 && head.includes(LEGACY_MAGIC)) content = readTorchLegacy(file, size);
  else if (head.toString("latin1", 8, 9) === "{") content = readSafetensors(file, size);
  else if (head.includes("git-lfs")) {
    const remedy = 'Run "git lfs pull" in its folder.';
    throw new ModelError({ file, problem: "this is a Git LFS pointer, not the checkpoint itself", remedy });
  } else throw damaged(file, "neither a PyTorch checkpoint nor a safetensors file");
  if (!isRecord(content) || content instanceof StoredTensor) throw damaged(file, "it holds no dictionary of tensors");
  return content;
}

/** Opens a PyTorch or safetensors file, or the shards of one, telling the format from the content. */
export async function openCheckpoint(files: string | readonly string[]): Promise<Checkpoint> {
  const shards = typeof files === "string" ? [files] : files;
  const content: Record<string, unknown> = Object.create(null);
  for (const shard of shards) Object.assign(content, await readContent(shard));
  return new Checkpoint(shards[0]!, content);
}
