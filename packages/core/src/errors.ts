/** Whose fault an error is: the data's, a setting's, a model's, or the machine's. */
export type ErrorCode = "OPENSTBENCH_INPUT" | "OPENSTBENCH_OPTION" | "OPENSTBENCH_MODEL" | "OPENSTBENCH_SYSTEM";

/** What went wrong, where, and what to do about it. */
export type Fault = {
  readonly problem: string;
  readonly remedy: string;
  readonly file?: string;
  /** Counts from 1, as editors do. */
  readonly line?: number;
  /** The code under which a sample is counted when this fault costs only that sample, such as `undecodable-audio`. */
  readonly skipped?: string;
};

function locate({ file, line }: Fault): string {
  if (file === undefined) return line === undefined ? "" : `line ${line}: `;
  return line === undefined ? `${file}: ` : `${file}:${line}: `;
}

/** The base of every error that these packages throw on purpose. Programs read the fields, people the message. */
export class OpenSTBenchError extends Error {
  override readonly name: string = "OpenSTBenchError";
  /** Unlike `instanceof`, this holds across two installed copies of the package. */
  readonly code: ErrorCode;
  readonly fault: Fault;

  constructor(code: ErrorCode, fault: Fault, options?: ErrorOptions) {
    super(`${locate(fault)}${fault.problem}\n  ${fault.remedy}`, options);
    this.code = code;
    this.fault = fault;
  }
}

/** A fault in the user's data: a table, a log, a clip. */
export class InputError extends OpenSTBenchError {
  override readonly name = "InputError";
  constructor(fault: Fault, options?: ErrorOptions) {
    super("OPENSTBENCH_INPUT", fault, options);
  }
}

/** A setting that cannot work: an unknown name, a mistyped model path, a language that the model lacks. */
export class OptionError extends OpenSTBenchError {
  override readonly name = "OptionError";
  constructor(fault: Fault, options?: ErrorOptions) {
    super("OPENSTBENCH_OPTION", fault, options);
  }
}

/** A model that could not be downloaded, read or run. */
export class ModelError extends OpenSTBenchError {
  override readonly name = "ModelError";
  constructor(fault: Fault, options?: ErrorOptions) {
    super("OPENSTBENCH_MODEL", fault, options);
  }
}

/** A fault around the run: a full disk, a server that is down, a process that died. */
export class SystemError extends OpenSTBenchError {
  override readonly name = "SystemError";
  constructor(fault: Fault, options?: ErrorOptions) {
    super("OPENSTBENCH_SYSTEM", fault, options);
  }
}

/** Whether `error` has a `code` and a `fault`. Unlike `instanceof`, it holds across two installed copies. */
export function isOpenSTBenchError(error: unknown): error is OpenSTBenchError {
  return error instanceof Error && "fault" in error && "code" in error && String(error.code).startsWith("OPENSTBENCH_");
}

/** The message of anything that was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The same on one line, as the reason for a skip or a refusal. */
export const reasonOf = (error: unknown): string => messageOf(error).replace("\n  ", ". ");
