import { cutOff, damaged } from "../faults.ts";
import type { AudioStream, NeedsFfmpeg } from "./stream.ts";
import { isOpusHeader, openOpus, openVorbis } from "./xiph.ts";

const ID = {
  segment: 0x18538067,
  tracks: 0x1654ae6b,
  trackEntry: 0xae,
  trackNumber: 0xd7,
  codecId: 0x86,
  codecPrivate: 0x63a2,
  cluster: 0x1f43b675,
  blockGroup: 0xa0,
  block: 0xa1,
  simpleBlock: 0xa3,
  discardPadding: 0x75a2,
};
const PARENTS = [ID.segment, ID.tracks, ID.trackEntry, ID.cluster, ID.blockGroup];
const LACING_FLAGS = 6;

type Track = { number?: number; codec?: string; setup?: Buffer; packets: Buffer[]; paddingSeconds?: number };

/** Matroska (RFC 9559): the first audio track, if it is Opus or Vorbis. */
export function openWebm(bytes: Buffer): AudioStream | NeedsFfmpeg {
  const tracks: Track[] = [];
  let current: Track = { packets: [] };
  for (const { id, body } of elements(bytes)) {
    if (id === ID.trackEntry) {
      current = { packets: [] };
      tracks.push(current);
    } else if (id === ID.trackNumber) current.number = body.readUIntBE(0, body.length);
    else if (id === ID.codecId) current.codec = body.toString("latin1");
    else if (id === ID.codecPrivate) current.setup = body;
    else if (id === ID.discardPadding) current.paddingSeconds = Math.max(0, body.readIntBE(0, body.length) / 1e9);
    else if (id === ID.block || id === ID.simpleBlock) {
      const number = readVariableInteger(body, 0);
      if (body.readUInt8(number.length + 2) & LACING_FLAGS) return { demuxer: "matroska", name: "laced Matroska" };
      current = tracks.find((track) => track.number === number.value) ?? { packets: [] };
      current.packets.push(body.subarray(number.length + 3));
    }
  }
  const track = tracks.find(({ codec }) => codec?.startsWith("A_"));
  if (!track) throw damaged("it has no audio track");
  if (track.packets.length === 0) throw cutOff();
  const { codec, setup, packets, paddingSeconds } = track;
  if (setup && isOpusHeader(setup)) return openOpus(setup, packets, { paddingSeconds });
  if (setup && codec === "A_VORBIS") return openVorbis([...splitVorbisHeaders(setup), ...packets], { paddingSeconds });
  return { demuxer: "matroska", name: "Matroska that is neither Opus nor Vorbis" };
}

/** Every element in file order. Parents are entered, not measured: a live recording does not know their sizes. */
function* elements(bytes: Buffer): Generator<{ id: number; body: Buffer }> {
  for (let offset = 0; offset < bytes.length; ) {
    const idLength = readVariableInteger(bytes, offset).length;
    if (idLength > 4) throw damaged(`byte ${offset} starts no WebM element`);
    const id = bytes.readUIntBE(offset, idLength);
    const size = readVariableInteger(bytes, offset + idLength);
    const start = offset + idLength + size.length;
    const isParent = PARENTS.includes(id);
    if (!(isParent && size.unknown) && start + size.value > bytes.length) throw cutOff();
    offset = isParent ? start : start + size.value;
    yield { id, body: bytes.subarray(start, offset) };
  }
}

/** The leading zeros count the bytes that follow; a value of all ones means "unknown". */
function readVariableInteger(bytes: Buffer, offset: number): { value: number; length: number; unknown: boolean } {
  const length = Math.clz32(bytes[offset] ?? 128) - 23;
  if (offset + length > bytes.length) throw cutOff();
  const mask = 255 >> length;
  const rest = bytes.subarray(offset + 1, offset + length);
  const value = rest.reduce((sum, byte) => sum * 256 + byte, bytes[offset]! & mask);
  return { value, length, unknown: (bytes[offset]! & mask) === mask && rest.every((byte) => byte === 255) };
}

/** A count, the sizes of the first two headers as runs of 255, then all three. */
function splitVorbisHeaders(setup: Buffer): Buffer[] {
  let offset = 1;
  const readSize = () => {
    let size = 0;
    for (; setup[offset] === 255; offset++) size += 255;
    return size + setup.readUInt8(offset++);
  };
  const [first, second] = [readSize(), readSize()];
  const headers = setup.subarray(offset);
  return [headers.subarray(0, first), headers.subarray(first, first + second), headers.subarray(first + second)];
}
