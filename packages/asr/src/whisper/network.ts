/** A cross-attention head that follows the speech in time. */
export type AlignmentHead = readonly [layer: number, head: number];

/** The encoder's output for one window: [positions, width]. */
export type Features = Float32Array;

/** Sequences that advance through the decoder in step. All have the same length, so nothing is ever padded. */
export interface Sequences {
  /** Appends as many tokens to each sequence. Gives the next-token logits at `positions` of them: [position][sequence]. */
  feed(tokens: readonly (readonly number[])[], positions: readonly number[]): Promise<Float32Array[][]>;
  /** Drops all but these sequences, given in rising order. */
  keep(indices: readonly number[]): void;
  /** Frees what they hold on a device. */
  close(): void;
}

/** What one decoder pass over known tokens shows. */
export type Attention = {
  /** By token. */
  readonly logits: readonly Float32Array[];
  /** By alignment head, then token: the cross-attention scores over the encoder's positions, before the softmax. */
  readonly scores: readonly (readonly Float32Array[])[];
};

/** All that transcription needs of the neural network. */
export interface Network {
  readonly melBands: number;
  /** The longest sequence that the decoder takes. */
  readonly textPositions: number;
  /** `mel` is one window: [bands, frames]. */
  encode(mel: Float32Array): Promise<Features>;
  /** One empty sequence per window. */
  begin(windows: readonly Features[]): Sequences;
  attend(window: Features, tokens: readonly number[]): Promise<Attention>;
  close(): Promise<void>;
}
