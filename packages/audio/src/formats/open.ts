import { damaged } from "../faults.ts";
import type { ByteSource } from "../source.ts";
import { openWithFfmpeg } from "./ffmpeg.ts";
import { openFlac } from "./flac.ts";
import { mp3FrameAt, openMp3 } from "./mp3.ts";
import { openOgg } from "./ogg.ts";
import { type AudioStream, id3Length, type NeedsFfmpeg, textAt } from "./stream.ts";
import { openWav } from "./wav.ts";
import { openWebm } from "./webm.ts";

/** By the first bytes, read as Latin-1. */
const FFMPEG_FORMATS: readonly (NeedsFfmpeg & { readonly mark: RegExp })[] = [
  { mark: /^.{4}(ftyp|moov|mdat)/s, demuxer: "mov", name: "M4A or MP4" },
  { mark: /^\xff[\xf0\xf1\xf8\xf9]/, demuxer: "aac", name: "AAC" },
  { mark: /^\xff[\xf4-\xf7\xfc\xfd]/, demuxer: "mp3", name: "MPEG audio layer I or II" },
  { mark: /^FORM.{4}AIF/s, demuxer: "aiff", name: "AIFF" },
  { mark: /^RIFF.{4}AVI /s, demuxer: "avi", name: "AVI" },
  { mark: /^riff/, demuxer: "w64", name: "Wave64" },
  { mark: /^caff/, demuxer: "caf", name: "CAF" },
  { mark: /^#!AMR/, demuxer: "amr", name: "AMR" },
  { mark: /^0&\xb2u/, demuxer: "asf", name: "WMA" },
  { mark: /^\.snd/, demuxer: "au", name: "Sun AU" },
  { mark: /^NIST_1A/, demuxer: "nistsphere", name: "NIST SPHERE" },
  { mark: /^wvpk/, demuxer: "wv", name: "WavPack" },
  { mark: /^MAC /, demuxer: "ape", name: "Monkey's Audio" },
  { mark: /^\vw/, demuxer: "ac3", name: "AC-3" },
];

/** Recognises a clip by its content, never by its name. */
export async function openStream(source: ByteSource, maxSeconds: number): Promise<AudioStream> {
  const opened = openNatively(source);
  return "demuxer" in opened ? openWithFfmpeg(source, opened, maxSeconds) : opened;
}

function openNatively(source: ByteSource): AudioStream | NeedsFfmpeg {
  if (source.size === 0) throw damaged("it has no bytes");
  const start = id3Length(source.read(0, 10), 0);
  const head = source.read(start, 12);
  const mark = textAt(head, 0, 12);
  const whole = () => source.read(0, source.size);

  if (start === 0 && /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(mark)) return openWav(source);
  if (mark.startsWith("fLaC")) return openFlac(source, start);
  if (mark.startsWith("OggS")) return openOgg(source.read(start, source.size));
  if (mark.startsWith("\x1aE\xdf\xa3")) return openWebm(whole());
  const other = FFMPEG_FORMATS.find((format) => format.mark.test(mark));
  if (other) return other;
  if (start > 0 || mp3FrameAt(head, 0)) return openMp3(whole());
  throw damaged(mark.startsWith("version http") ? "it is a Git LFS pointer" : "it is in no known audio format");
}
