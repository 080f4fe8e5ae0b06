import { types } from "node:util";
import { resample } from "@openstbench/audio";
import type { Trace, Waveform } from "@openstbench/core";
import { concatenated } from "@openstbench/core/internal";
import { textOutputOf } from "@openstbench/latency";
import type { AgentOutput } from "./agent.ts";
import { badOutput, preview } from "./failure.ts";
import { type Edit, GrowingText } from "./growing-text.ts";
import type { Settings } from "./settings.ts";

/** When an output came out. */
export type Stamp = { readonly delay: number; readonly elapsedMs: number };

export type Outputs = Pick<Trace, "output" | "erasures"> & { readonly text?: string; readonly audio?: Waveform };

/** A vocoder may overshoot a little. Beyond this the scale is wrong, and the stored speech would be clipped to noise. */
const LOUDEST_SAMPLE = 10;

export const durationMsOf = ({ samples, sampleRate }: Waveform) => (samples.length * 1000) / sampleRate;

/** Takes down one sample's outputs. In a speech-to-speech run, text is the transcript of the speech. */
export class OutputCollector {
  readonly #task: Settings["task"];
  readonly #text: GrowingText;
  readonly #edits: (Edit & Stamp)[] = [];
  readonly #pieces: (Waveform & Stamp)[] = [];
  /** An agent that writes without end would fill the memory before its time was up. */
  #roomLeft: { outputs: number; speechMs: number };
  #canRevise = false;

  constructor({ task, unit }: Settings, sourceMs: number) {
    this.#task = task;
    this.#text = new GrowingText(unit);
    this.#roomLeft = { outputs: 20_000 + sourceMs, speechMs: 600_000 + 10 * sourceMs };
  }

  add(output: AgentOutput, stamp: Stamp): void {
    const fields: Record<string, unknown> = typeof output === "string" ? { text: output } : { ...output };
    const { text, append, erase = "", replace, audio, transcript } = fields;
    if (audio !== undefined) {
      this.#addSpeech(audio, stamp);
      const said = transcript ?? text;
      if (typeof said === "string") this.#text.addWords(said);
      if (typeof append === "string") this.#text.edit("", append);
    } else if (typeof text === "string") this.#addEdit(this.#text.addWords(text), stamp);
    else if (typeof replace === "string") this.#addRevision(this.#text.replace(replace), stamp);
    else if (typeof append === "string" && typeof erase === "string") {
      this.#addRevision(this.#text.edit(erase, append), stamp);
    } else {
      throw badOutput(`the agent gave ${preview(output)}`, "Give a string, { append }, { replace } or { audio }.");
    }
    if (this.#roomLeft.outputs < 0 || this.#roomLeft.speechMs < 0) {
      throw badOutput("the agent writes without end", "It must read when it has nothing new, and finish at the end.");
    }
  }

  finish(): Outputs {
    const text = this.#text.toString().trim();
    if (this.#task === "s2t") {
      const { output, erasures } = textOutputOf(this.#edits);
      return { output, ...(this.#canRevise && { erasures }), text };
    }
    const pieces = this.#pieces;
    if (pieces.length === 0 && text !== "") {
      throw badOutput("the agent gave text and no speech", "For a system that gives text, use the task s2t.");
    }
    const output = {
      kind: "speech",
      delays: pieces.map((piece) => piece.delay),
      elapsedMs: pieces.map((piece) => piece.elapsedMs),
      durationsMs: pieces.map(durationMsOf),
    } as const;
    return { output, text: text || undefined, audio: pieces.length === 0 ? undefined : joined(pieces) };
  }

  #addEdit(edit: Edit, stamp: Stamp): void {
    if (edit.text === "" && edit.deleted === "") return;
    this.#edits.push({ ...edit, ...stamp });
    this.#roomLeft.outputs--;
  }

  #addRevision(edit: Edit, stamp: Stamp): void {
    this.#canRevise = true;
    this.#addEdit(edit, stamp);
  }

  #addSpeech(audio: unknown, stamp: Stamp): void {
    if (this.#task === "s2t") throw badOutput("the agent gave speech", "For a system that speaks, use the task s2s.");
    const piece = checkedSpeech(audio);
    if (piece.samples.length === 0) return;
    this.#pieces.push({ ...piece, ...stamp });
    this.#roomLeft.outputs--;
    this.#roomLeft.speechMs -= durationMsOf(piece);
  }
}

/** A copy, since an agent may use its buffer again. */
function checkedSpeech(audio: unknown): Waveform {
  const { samples, sampleRate } = (audio ?? {}) as Partial<Waveform>;
  if (!(types.isFloat32Array(samples) || Array.isArray(samples)) || !samples.every(Number.isFinite)) {
    throw badOutput(`the speech is ${preview(samples)}`, "Give a Float32Array of finite mono samples in [-1, 1].");
  }
  if (samples.some((sample) => Math.abs(sample) > LOUDEST_SAMPLE)) {
    throw badOutput("the speech is far outside [-1, 1]", "Divide 16-bit samples by 32768.");
  }
  if (sampleRate === undefined || !Number.isInteger(sampleRate) || sampleRate <= 0) {
    throw badOutput(`the speech has a sample rate of ${sampleRate}`, "The agent must state the rate of its speech.");
  }
  return { samples: Float32Array.from(samples), sampleRate };
}

/** The pieces end to end, at the last one's rate. */
function joined(pieces: readonly Waveform[]): Waveform {
  const { sampleRate } = pieces.at(-1)!;
  const parts = pieces.map((piece) => (piece.sampleRate === sampleRate ? piece : resample(piece, sampleRate)).samples);
  return { samples: concatenated(parts), sampleRate };
}
