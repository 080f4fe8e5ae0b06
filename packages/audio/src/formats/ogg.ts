import { cutOff, damaged } from "../faults.ts";
import { type AudioStream, crcOf, type NeedsFfmpeg, textAt } from "./stream.ts";
import { isOpusHeader, isVorbisHeader, openOpus, openVorbis } from "./xiph.ts";

const crc32 = crcOf(32, 0x04c11db7);
const HEADER_BYTES = 27;
const STARTS_STREAM = 2;
const ENDS_STREAM = 4;

export function openOgg(bytes: Buffer): AudioStream | NeedsFfmpeg {
  const pages = splitPages(bytes);
  const last = pages.at(-1)!;
  if (!(last[5]! & ENDS_STREAM)) throw cutOff();
  if (pages.filter((page) => page[5]! & STARTS_STREAM).length > 1) {
    return { demuxer: "ogg", name: "Ogg with several streams" };
  }
  if (pages.some((page, index) => index > 0 && page.readUInt32LE(18) !== pages[index - 1]!.readUInt32LE(18) + 1)) {
    throw damaged("an Ogg page is missing");
  }
  const packets = joinPackets(pages);
  const [header = Buffer.alloc(0)] = packets;
  const ending = { lastSample: Number(last.readBigUInt64LE(6)) };
  if (isOpusHeader(header)) return openOpus(header, packets.slice(2), ending);
  if (isVorbisHeader(header)) return openVorbis(packets, ending);
  return { demuxer: "ogg", name: "Ogg that is neither Vorbis nor Opus" };
}

const segmentSizes = (page: Buffer) => page.subarray(HEADER_BYTES, HEADER_BYTES + page[HEADER_BYTES - 1]!);

/** RFC 3533. Each page is checked against its checksum. */
function splitPages(bytes: Buffer): Buffer[] {
  const pages: Buffer[] = [];
  for (let rest = bytes; rest.length > 0; rest = rest.subarray(pages.at(-1)!.length)) {
    if (rest.length < HEADER_BYTES) throw cutOff();
    if (textAt(rest, 0, 4) !== "OggS") throw damaged(`byte ${bytes.length - rest.length} starts no Ogg page`);
    const length = segmentSizes(rest).reduce((sum, size) => sum + size, HEADER_BYTES + rest[HEADER_BYTES - 1]!);
    if (length > rest.length) throw cutOff();
    const page = rest.subarray(0, length);
    const checksum = crc32(page.subarray(26), crc32(new Uint8Array(4), crc32(page.subarray(0, 22))));
    if (checksum !== page.readUInt32LE(22)) throw damaged(`Ogg page ${pages.length + 1} fails its checksum`);
    pages.push(page);
  }
  return pages;
}

function joinPackets(pages: readonly Buffer[]): Buffer[] {
  const packets: Buffer[] = [];
  let segments: Buffer[] = [];
  for (const page of pages) {
    const sizes = segmentSizes(page);
    let offset = HEADER_BYTES + sizes.length;
    for (const size of sizes) {
      segments.push(page.subarray(offset, offset + size));
      offset += size;
      if (size === 255) continue;
      packets.push(Buffer.concat(segments));
      segments = [];
    }
  }
  return packets.filter((packet) => packet.length > 0);
}
