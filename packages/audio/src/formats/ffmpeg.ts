import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { contentFault, damaged } from "../faults.ts";
import { type ByteSource, openFile } from "../source.ts";
import type { AudioStream, NeedsFfmpeg } from "./stream.ts";
import { openWav } from "./wav.ts";

/** Has the system's ffmpeg turn the clip into a WAV file of its own rate and channels, which lasts until `close`. */
export async function openWithFfmpeg(
  source: ByteSource,
  format: NeedsFfmpeg,
  maxSeconds: number,
): Promise<AudioStream> {
  const folder = await mkdtemp(join(tmpdir(), "openstbench-audio-"));
  let wav: ByteSource | undefined;
  const close = async () => {
    wav?.close();
    await rm(folder, { recursive: true, force: true });
  };
  try {
    // MP4 keeps its index at the end, so it cannot be read from a pipe.
    const path = (!format.mended && source.path) || join(folder, "clip");
    if (path !== source.path) await writeFile(path, format.mended ?? source.read(0, source.size));
    await transcode(path, join(folder, "decoded.wav"), format, maxSeconds);
    wav = openFile(join(folder, "decoded.wav"));
    return { ...(openWav(wav) as AudioStream), warnings: format.warnings, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function transcode(from: string, to: string, { demuxer, name }: NeedsFfmpeg, maxSeconds: number): Promise<void> {
  // With the demuxer and protocol named, neither a file's name nor its content can send ffmpeg elsewhere.
  const input = ["-protocol_whitelist", "file", "-f", demuxer, "-i", `file:${resolve(from)}`];
  const limit = Number.isFinite(maxSeconds) ? ["-t", String(maxSeconds + 1)] : [];
  const output = ["-map", "0:a:0", ...limit, "-c:a", "pcm_f32le", "-f", "wav", "-rf64", "auto", `file:${to}`];
  const child = spawn("ffmpeg", ["-nostdin", "-v", "error", "-xerror", ...input, ...output]);
  const ended = new Promise<number | null | Error>((settle) => child.on("close", settle).on("error", settle));
  const [status, complaint] = await Promise.all([ended, text(child.stderr)]);
  if (status instanceof Error) {
    const problem = `${name} needs ffmpeg, which could not be started`;
    const remedy = "Install ffmpeg, or give WAV, FLAC, MP3, Ogg or WebM.";
    throw contentFault("needs-ffmpeg", problem, remedy, status);
  }
  if (status !== 0 || complaint !== "") {
    throw damaged(`ffmpeg: ${complaint.split("\n")[0]!.replace(/^\[.*?\] /, "") || `status ${status}`}`);
  }
}
