/** Extras on an output. */
export type SegmentConfig = {
  /** In seconds. */
  readonly modelInferenceTime?: number;
  /** What a piece of speech says. */
  readonly transcript?: string;
  readonly [key: string]: unknown;
};

type SegmentFields = { readonly finished?: boolean; readonly config?: SegmentConfig };

abstract class Segment {
  finished: boolean;
  config: SegmentConfig;

  constructor({ finished = false, config = {} }: SegmentFields = {}) {
    this.finished = finished;
    this.config = config;
  }
}

/** No input, or no output. With `finished`, the end of either. */
export class EmptySegment extends Segment {
  readonly dataType = null;
  readonly isEmpty = true;
}

/** A piece of text that an agent writes, or that the next agent of a pipeline reads. */
export class TextSegment extends Segment {
  readonly dataType = "text";
  readonly isEmpty = false;
  content: string;

  constructor(fields: SegmentFields & { readonly content: string }) {
    super(fields);
    this.content = fields.content;
  }
}

type Samples = Float32Array | readonly number[];

/** A piece of audio: a chunk of the source, or speech that an agent writes. */
export class SpeechSegment extends Segment {
  readonly dataType = "speech";
  readonly isEmpty = false;
  /** Mono samples in [-1, 1]. */
  content: Samples;
  sampleRate: number;

  constructor(fields: SegmentFields & { readonly content: Samples; readonly sampleRate?: number }) {
    super(fields);
    this.content = fields.content;
    this.sampleRate = fields.sampleRate ?? 16000;
  }
}

/** What passes into and out of a read/write agent, as in SimulEval. */
export type AgentSegment = EmptySegment | TextSegment | SpeechSegment;

export const hasContent = (segment: AgentSegment): segment is TextSegment | SpeechSegment =>
  !segment.isEmpty && segment.content.length > 0;

/** Asks for more of the source. */
export class ReadAction {
  isRead(): boolean {
    return true;
  }
}

/** A policy's decision to give output now. */
export class WriteAction {
  /** Text, samples at 16 kHz, or a segment. */
  readonly content: string | Samples | AgentSegment;
  /** Whether this output ends the sample. If left out, a segment's own flag stands. */
  readonly finished: boolean | undefined;

  constructor(content: WriteAction["content"], finished?: boolean | { readonly finished: boolean }) {
    this.content = content;
    this.finished = typeof finished === "object" ? finished?.finished : finished;
  }

  isRead(): boolean {
    return false;
  }
}

/** What a policy decides each time that it is asked: wait for more of the source, or give output. */
export type AgentAction = ReadAction | WriteAction;

/** What an agent has heard and said in this sample. `Input` is `string` for a stage that is fed text. */
export class AgentStates<Input extends number | string = number> {
  /** Every sample so far, or every text. */
  source: Input[] = [];
  target: (number | string)[] = [];
  sourceFinished = false;
  targetFinished = false;
  /** The rate of `source`, once speech has arrived. */
  sourceSampleRate = 16000;

  reset(): void {
    this.source = [];
    this.target = [];
    this.sourceFinished = false;
    this.targetFinished = false;
  }

  updateSource(segment: AgentSegment): void {
    this.sourceFinished = segment.finished;
    if (segment.dataType === "speech") this.sourceSampleRate = segment.sampleRate;
    addContent(this.source, segment);
  }

  updateTarget(segment: AgentSegment): void {
    this.targetFinished = segment.finished;
    if (!segment.finished) addContent(this.target, segment);
  }
}

function addContent(list: (number | string)[], segment: AgentSegment): void {
  if (segment.dataType === "text") list.push(segment.content);
  if (segment.dataType === "speech") for (const sample of segment.content) list.push(sample);
}
