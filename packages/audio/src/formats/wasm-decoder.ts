import { damaged } from "../faults.ts";
import { mixDown } from "./stream.ts";

type Decoded = { readonly channelData: Float32Array[]; readonly errors: readonly { readonly message: string }[] };

/** Lends a WebAssembly decoder to `work`, and frees its memory afterwards. */
export async function withDecoder<Decoder extends { ready: Promise<void>; free(): void }, Result>(
  decoder: Decoder,
  work: (decoder: Decoder) => Promise<Result>,
): Promise<Result> {
  await decoder.ready;
  const result = await work(decoder);
  // A decoder that failed may be stopped in mid-call, so it is left to the garbage collector instead.
  decoder.free();
  return result;
}

/**
 * Runs one decoding call, and gives the mean of its channels. On a damaged frame these decoders print and carry on,
 * mpg123 sometimes for ever. So for the synchronous span of the call, printing is what stops them.
 */
export async function decodeStrictly(call: () => Decoded | Promise<Decoded>): Promise<Float32Array> {
  const print = console.error;
  let pending: Decoded | Promise<Decoded>;
  console.error = (message: unknown) => {
    throw damaged(String(message).replace(/\s+/g, " ").trim());
  };
  try {
    pending = call();
  } finally {
    console.error = print;
  }
  const { channelData, errors } = await pending;
  if (errors[0]) throw damaged(errors[0].message);
  return mixDown(channelData);
}
