// The forms of ATD: how a trace becomes source chunks and output tokens.
import { type AtdSource, type AtdToken, averageTokenDelay, cutSpeech, firstAtLeast, SPEECH_TOKEN_MS } from "./atd.ts";
import { type Instance, NoValue } from "./instance.ts";

type Chunking = AtdSource & { chunkOf(delay: number): number };

/** The most pieces of source that the ATD of OpenSTBench 1.2.4 is computed over: 55 hours at 20 ms. */
const MAX_SOURCE_PIECES = 1e7;

/** Delays come from sample counts, and piece ends from a product: they may differ by rounding. */
const ROUNDING_MS = 1e-6;

const isLegacy = (instance: Instance) => instance.settings.atdRule === "openstbench-1.2.4";

/** The source is cut wherever output came; or, in OpenSTBench 1.2.4, at the end of every piece that was fed. */
function chunkSource(instance: Instance, delays: readonly number[]): Chunking {
  const { sourceType, sourceLength: endMs, output } = instance.trace;
  const speech = sourceType === "speech";
  const tokenLength = speech ? SPEECH_TOKEN_MS : 1;
  if (!isLegacy(instance)) {
    // Heard speech may come after the source has ended, which a logged delay never does.
    const most = instance.silenceRule === undefined ? Infinity : (endMs ?? output.delays.at(-1)!);
    const chunkEnds = [...new Set(delays.map((delay) => Math.min(delay, most)))];
    return { chunkEnds, tokenLength, chunkOf: (delay) => firstAtLeast(chunkEnds, Math.min(delay, most)) };
  }
  const { sourceLength } = instance;
  const pieceLength = speech ? instance.settings.segmentMs : 1;
  const length = Math.ceil(sourceLength / pieceLength);
  if (length > MAX_SOURCE_PIECES) throw new NoValue("too-long", `the source has over ${MAX_SOURCE_PIECES} pieces`);
  const chunkEnds = Array.from({ length }, (_, i) => Math.min((i + 1) * pieceLength, sourceLength));
  return { chunkEnds, tokenLength, chunkOf: (delay) => Math.max(0, firstAtLeast(chunkEnds, delay + ROUNDING_MS) - 1) };
}

/** Joins the pieces of speech that came out at one delay. */
function joinByChunk(pieces: readonly AtdToken[]): AtdToken[] {
  const joined: AtdToken[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last?.chunk !== piece.chunk) joined.push(piece);
    else
      joined[joined.length - 1] = { ...last, length: last.length + piece.length, charge: last.charge + piece.charge };
  }
  return joined;
}

function* speechTokens(stretches: readonly AtdToken[], takesTime: boolean): Iterable<AtdToken> {
  for (const stretch of stretches) {
    const lengths = cutSpeech(stretch.length);
    if (lengths.length === 0) throw new NoValue("bad-trace", "a chunk of speech has no duration");
    const charge = stretch.charge / lengths.length;
    for (const length of lengths) yield { ...stretch, length: takesTime ? length : 0, charge };
  }
}

/** ATD; or OpenSTBench's CustomATD, in which output takes no time to play. */
export function tokenDelay(instance: Instance, { takesTime }: { takesTime: boolean }): number {
  const { output, trace, settings } = instance;
  if (output.kind === "speech" && trace.sourceType === "text") {
    throw new NoValue("text-source", "ATD is not defined from text to speech");
  }
  const delays = instance.perUnit(output.delays);
  const times = instance.times();
  const source = chunkSource(instance, delays);
  const legacy = isLegacy(instance);
  // Otherwise computation is spread over a piece's tokens, and a gap in the playback swallows it.
  const waitsForTimes = legacy || instance.silenceRule !== undefined;
  const backlog = (i: number) => (i < 0 ? 0 : times[i]! - delays[i]!);
  const durationsMs = output.kind === "speech" && settings.atdRule !== "simuleval-log" ? output.durationsMs : undefined;
  const units = delays.map((delay, i) => ({
    chunk: source.chunkOf(delay),
    ready: waitsForTimes ? times[i]! : delay,
    length: durationsMs?.[i] ?? (takesTime && trace.sourceType === "text" ? 1 : 0),
    charge: waitsForTimes ? 0 : backlog(i) - backlog(i - 1),
  }));
  return averageTokenDelay(
    source,
    durationsMs ? speechTokens(waitsForTimes ? units : joinByChunk(units), takesTime) : units,
  );
}

/** OpenSTBench's ATD_SpeechAlign: one token per spoken unit, ready when its piece came out plus its place in it. */
export function spokenTokenDelay(instance: Instance): number {
  const { delays } = instance.speech;
  const times = instance.pieceTimes();
  const source = chunkSource(instance, delays);
  const tokens = instance.spokenUnits().map(({ piece, withinMs }) => ({
    chunk: source.chunkOf(delays[piece]!),
    ready: times[piece]! + withinMs,
    length: 0,
    charge: 0,
  }));
  return averageTokenDelay(source, tokens);
}
