export type { MetricDefinition } from "./definition.ts";
export {
  type ErrorCode,
  type Fault,
  InputError,
  isOpenSTBenchError,
  ModelError,
  /** @deprecated */ messageOf,
  OpenSTBenchError,
  OptionError,
  /** @deprecated */ reasonOf,
  SystemError,
} from "./errors.ts";
export {
  /** @deprecated */ COLUMNS,
  /** @deprecated */ isOutputField,
} from "./fields.ts";
export type { Json, JsonObject } from "./json.ts";
export { measureEach, measureTogether, skipForError } from "./measure.ts";
export {
  type Description,
  type Dimension,
  type Finding,
  isSkip,
  type Measured,
  type Measurement,
  type Metric,
  type Outcome,
  type Preparation,
  type Prepared,
  type Progress,
  type ProgressEvent,
  type Warning,
  type WorkContext,
} from "./metric.ts";
export {
  meanOf,
  type Pooled,
  type Pooling,
  pooled,
  /** @deprecated */ totalsOf,
} from "./pooling.ts";
export {
  /** @deprecated */ seededRandom,
} from "./random.ts";
export { bootstrapScores, percentileInterval, type Resampling, shuffledDifferences } from "./resampling.ts";
export {
  type Comparison,
  type GroupResult,
  type MetricInfo,
  type PairedTest,
  type Rank,
  RESULT_FORMAT,
  type Result,
  type ResultWarning,
  type Run,
  type SampleRecord,
  type Score,
  type Scores,
  type SystemResult,
} from "./result.ts";
export {
  type AudioInput,
  type AudioLike,
  type Cue,
  /** @deprecated */ hasField,
  type Sample,
  type SampleField,
  type SampleWith,
  type Skip,
  type SubtitlePair,
  type System,
  skipIfLacking,
  type Term,
  type TimedWord,
  type Waveform,
} from "./sample.ts";
export { formatSignature, type SignatureFields } from "./signature.ts";
export type { CutMethod, Erasure, SentencePlace, SpeechOutput, TextOutput, Trace, TraceClock } from "./trace.ts";

// As Node's types declare them, for a project that has neither those nor the library `esnext.disposable`.
declare global {
  interface SymbolConstructor {
    readonly asyncDispose: unique symbol;
  }
  interface AsyncDisposable {
    [Symbol.asyncDispose](): PromiseLike<void>;
  }
}
