import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { contentFault, damaged } from "../faults.ts";
import { type ByteSource, openBytes } from "../source.ts";
import type { AudioStream, NeedsFfmpeg } from "./stream.ts";
import { openWav } from "./wav.ts";

/** Has the system's ffmpeg turn the clip into a WAV file of its own rate and channels. */
export async function openWithFfmpeg(
  source: ByteSource,
  format: NeedsFfmpeg,
  maxSeconds: number,
): Promise<AudioStream> {
  if (source.path !== undefined && !format.mended) return transcode(source.path, format, maxSeconds);
  // MP4 keeps its index at the end, so it cannot be read from a pipe.
  const folder = await mkdtemp(join(tmpdir(), "openstbench-audio-"));
  try {
    await writeFile(join(folder, "clip"), format.mended ?? source.read(0, source.size));
    return await transcode(join(folder, "clip"), format, maxSeconds);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function transcode(
  path: string,
  { demuxer, name, warnings }: NeedsFfmpeg,
  maxSeconds: number,
): Promise<AudioStream> {
  // With the demuxer and protocol named, neither a file's name nor its content can send ffmpeg elsewhere.
  const input = ["-protocol_whitelist", "file", "-f", demuxer, "-i", `file:${resolve(path)}`];
  const limit = Number.isFinite(maxSeconds) ? ["-t", String(maxSeconds + 1)] : [];
  const output = ["-map", "0:a:0", ...limit, "-c:a", "pcm_f32le", "-f", "wav", "pipe:1"];
  const child = spawn("ffmpeg", ["-nostdin", "-v", "error", "-xerror", ...input, ...output]);
  const ended = new Promise<number | null | Error>((settle) => child.on("close", settle).on("error", settle));
  const [status, wav, complaint] = await Promise.all([ended, buffer(child.stdout), text(child.stderr)]);
  if (status instanceof Error) {
    const problem = `${name} needs ffmpeg, which could not be started`;
    const remedy = "Install ffmpeg, or give WAV, FLAC, MP3, Ogg or WebM.";
    throw contentFault("needs-ffmpeg", problem, remedy, status);
  }
  if (status !== 0 || complaint !== "") {
    throw damaged(`ffmpeg: ${complaint.split("\n")[0]!.replace(/^\[.*?\] /, "") || `status ${status}`}`);
  }
  return { ...(openWav(openBytes(wav)) as AudioStream), warnings };
}
