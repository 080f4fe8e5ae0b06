/**
 * What a computation-aware time means. Times on different clocks are not comparable.
 * - `wall`: time since the sample began, with the source fed at real speed. What a listener experiences (OpenSTBench).
 * - `cumulative`: the delay plus all computation so far, with the source fed as fast as it is taken (SimulEval).
 * - `step`: the delay plus the computation of that one step, so that no backlog builds up (simulstream).
 * - `unstated`: one of these, from a log that does not say which.
 */
export type TraceClock = "wall" | "cumulative" | "step" | "unstated";

/** When each emission came out. The lists run in parallel. */
type EmissionTimes = {
  /** How much source had been handed over, in the unit of `sourceLength`. Never decreases. */
  readonly delays: readonly number[];
  /** The times with computation, on the trace's `clock`. */
  readonly elapsedMs?: readonly number[];
  /** On a sentence with the `cumulative` clock: `elapsedMs` after OmniSTEval's repair, which needs the whole recording. */
  readonly repairedElapsedMs?: readonly number[];
};

/** The final text, in the pieces that came out together. Words and characters are derived from them when scoring. */
export type TextOutput = EmissionTimes & {
  readonly kind: "text";
  /**
   * Joined with nothing, they give the text: `["Guten", " Mor", "gen"]`. A word has the time of the last piece that
   * touched it, and an empty piece marks a step that shortened the word before it.
   */
  readonly texts: readonly string[];
  /** Set where a log timed each word or each character. */
  readonly loggedUnit?: "word" | "char";
};

/** A stretch of time, in ms. */
export type TimeSpan = readonly [startMs: number, endMs: number];

/** Pieces of audio. They are played in order, each from its delay or from the end of the one before. */
export type SpeechOutput = EmissionTimes & {
  readonly kind: "speech";
  readonly durationsMs: readonly number[];
  /** The sample's audio has silence wherever playback waited, as SimulEval's has. Otherwise the pieces adjoin. */
  readonly gapsInAudio?: boolean;
  /**
   * When there is sound, in the playback from the delays, and the signature of the rule that tells it from silence.
   * Scoring adds this, and the sample's audio is then these stretches end to end.
   */
  readonly heard?: { readonly rule: string; readonly soundsMs: readonly TimeSpan[] };
};

/** When the output and the source speak, on the source's time line. For a sentence, within its share of the recording. */
export type Speaking = {
  readonly outputMs: readonly TimeSpan[];
  /** The part of the time line that lies between the output's first sound and its last. */
  readonly outputWithinMs: TimeSpan;
  /** Where the sample's own source clip does not tell, as for a sentence. */
  readonly sourceMs?: readonly TimeSpan[];
};

/** Text that a system had shown and took back, and the delay at which it did. */
export type Erasure = { readonly text: string; readonly delay: number };

/**
 * How the output for a whole recording was cut into its reference sentences. `given`: the log came already cut.
 * `spoken`: speech, by its words and pauses. A sentence's speech is then one piece, from its first word to its last.
 */
export type CutMethod = "soft" | "min-wer" | "min-wer-1.0.1" | "given" | "spoken";

/** A sentence's place in a long recording. */
export type SentencePlace = {
  /** The cut that gave the trace's `output`. */
  readonly cut: CutMethod;
  /** What another cut gave this sentence: LongYAAL needs the soft one, and StreamLAAL the minimum-WER one. */
  readonly otherCuts?: { readonly [Method in CutMethod]?: TextOutput };
  /** From the start of the recording to the start of the sentence. */
  readonly offsetMs?: number;
  /** From the start of the sentence to the end of the recording's last sentence. */
  readonly untilEndMs?: number;
  /** The trace's `wallMs`, `computeMs` and `modelMs` are those of this whole recording. */
  readonly recording?: { readonly name: string; readonly durationMs?: number; readonly sentences: number };
};

/** What a streaming system emitted for one sample, and when. It is JSON-safe, and stored as it is. */
export type Trace = {
  readonly sourceType: "speech" | "text";
  /** Milliseconds of speech, not rounded, or tokens of text. Absent where a log does not say. */
  readonly sourceLength?: number;
  /** Present if and only if the output has `elapsedMs`. */
  readonly clock?: TraceClock;
  readonly output: TextOutput | SpeechOutput;
  /** Present, if only as an empty list, where the system was able to revise its text. */
  readonly erasures?: readonly Erasure[];
  /** From the start of the sample to its end, waiting for the source included. */
  readonly wallMs?: number;
  /** Time spent in the system's own steps. */
  readonly computeMs?: number;
  /** Time spent in the model, as the system itself reported it. */
  readonly modelMs?: number;
  /** Added by scoring, since the sample's audio does not show when it was played. */
  readonly speaking?: Speaking;
  /** Set on a sentence of a long recording. Times then count from its start, and may lie before it or past its end. */
  readonly sentence?: SentencePlace;
};
