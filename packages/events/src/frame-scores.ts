import { InputError, OptionError } from "@openstbench/core";
import { unknownClass } from "./classes.ts";

type Fields = {
  readonly sampleId: string;
  /** In seconds, rising from 0: one more than there are frames. */
  readonly frameBoundaries: ArrayLike<number>;
  /** A row per frame, with a score for each class. */
  readonly scores: readonly ArrayLike<number>[];
  readonly eventClasses: readonly string[];
};

/** A sound event detector's scores for one clip. Any detector's will do. */
export class SEDFrameScores {
  readonly sampleId: string;
  readonly frameBoundaries: Float64Array;
  /** Rounded to float32 as in OpenSTBench, since the precision decides which clips tie. */
  readonly scores: readonly Float32Array[];
  readonly eventClasses: readonly string[];

  constructor({ sampleId, frameBoundaries, scores, eventClasses }: Fields) {
    this.sampleId = sampleId;
    this.frameBoundaries = Float64Array.from(frameBoundaries);
    this.scores = scores.map((row) => Float32Array.from(row));
    this.eventClasses = [...eventClasses];
    const rule = this.#brokenRule();
    if (rule) throw new InputError({ problem: `the frame scores of "${sampleId}" are malformed`, remedy: rule });
  }

  /** In seconds. */
  get duration(): number {
    return this.frameBoundaries.at(-1)!;
  }

  /** The same frames, with only these classes and in this order. */
  selectClasses(names: readonly string[]): SEDFrameScores {
    const columns = names.map((name) => {
      const column = this.eventClasses.indexOf(name);
      if (column < 0) throw new OptionError(unknownClass(name, this.eventClasses));
      return column;
    });
    const scores = this.scores.map((row) => columns.map((column) => row[column]!));
    return new SEDFrameScores({ ...this, scores, eventClasses: names });
  }

  /** The clip's score for each class: its highest over the frames. */
  maxima(): Float32Array {
    return columnMaxima(this.scores);
  }

  #brokenRule(): string | undefined {
    const { frameBoundaries: times, scores, eventClasses } = this;
    if (eventClasses.length === 0 || new Set(eventClasses).size < eventClasses.length)
      return "Name at least one class, and each once.";
    if (scores.length === 0 || times.length !== scores.length + 1)
      return "Give at least one frame, and one more boundary than frames.";
    if (!times.every((time, i) => (i === 0 ? time === 0 : Number.isFinite(time) && time > times[i - 1]!)))
      return "Give boundaries that rise from 0.";
    if (!scores.every((row) => row.length === eventClasses.length && row.every(Number.isFinite)))
      return "Give every frame a finite score for each class.";
    return undefined;
  }
}

export function columnMaxima(rows: readonly Float32Array[]): Float32Array {
  const maxima = rows[0]!.slice();
  for (const row of rows) for (let i = 0; i < row.length; i++) if (row[i]! > maxima[i]!) maxima[i] = row[i]!;
  return maxima;
}
