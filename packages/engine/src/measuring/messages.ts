import {
  type ErrorCode,
  type Fault,
  InputError,
  isOpenSTBenchError,
  ModelError,
  OptionError,
  type Outcome,
  type ProgressEvent,
  type Sample,
  SystemError,
} from "@openstbench/core";
import { messageOf } from "@openstbench/core/internal";
import type { RunnerJob } from "./runner.ts";

/** `url` is the description's module, resolved. */
export type ChildJob = Omit<RunnerJob, "fields" | "model"> & { readonly url: string };

/** Every reply carries the `id` of its request. */
export type ChildRequest = { readonly id: number; readonly job: ChildJob; readonly samples: readonly Sample[] };

type PackedError = { readonly code: ErrorCode; readonly fault: Fault } | { readonly message: string };

export type ChildReply = { readonly id: number } & (
  | { readonly progress: ProgressEvent }
  | { readonly outcomes: Outcome<unknown>[] }
  | { readonly error: PackedError }
);

const ERROR_CLASSES = {
  OPENSTBENCH_INPUT: InputError,
  OPENSTBENCH_OPTION: OptionError,
  OPENSTBENCH_MODEL: ModelError,
  OPENSTBENCH_SYSTEM: SystemError,
};

export const packError = (error: unknown): PackedError =>
  isOpenSTBenchError(error) ? { code: error.code, fault: error.fault } : { message: messageOf(error) };

export const unpackError = (packed: PackedError): Error =>
  "code" in packed ? new ERROR_CLASSES[packed.code](packed.fault) : new Error(packed.message);
