"""Writes clips of many kinds into a folder, each beside what soundfile or ffmpeg decodes it to, and resamples speech."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import soundfile
import soxr

question = json.load(sys.stdin)
folder = Path(question["folder"])
speech = soundfile.read(question["clip"], dtype="float32")[0]
random = np.random.default_rng(0)
silence = np.zeros(20_000, "float32")

SIGNALS = {
    "speech-in-silence": np.concatenate([silence, speech, silence, speech[:999], silence[:12_345]]),
    "silence": silence,
    "brief": speech[12_000:12_700],
    # Noise holds every byte pattern, frame headers included.
    "noise": random.uniform(-0.7, 0.7, (300_001, 2)).astype("float32"),
    "six-channels": np.stack([np.roll(speech, 500 * i) / (i + 1) for i in range(6)], 1),
}
ENCODINGS = {
    "16-bit.flac": ["-sample_fmt", "s16"],
    "24-bit.flac": ["-sample_fmt", "s32", "-frame_size", "1000"],
    "24-bit.wav": ["-c:a", "pcm_s24le"],
    "cbr.mp3": [],
    "vbr.mp3": ["-q:a", "4"],
    "vorbis.ogg": ["-c:a", "libvorbis"],
    "opus.webm": ["-c:a", "libopus"],
    "opus.ogg": ["-c:a", "libopus", "-frame_duration", "60"],
}


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)


def saved(name, samples):
    samples.astype("float32").tofile(folder / name)
    return str(folder / name)


decoded = []
for (signal, samples), rate in zip(SIGNALS.items(), [22_050, 8000, 16_000, 44_100, 48_000]):
    soundfile.write(folder / "source.wav", samples, rate, "FLOAT")
    for encoding, options in ENCODINGS.items():
        file = readable = folder / f"{signal}-{encoding}"
        ffmpeg("-i", folder / "source.wav", *options, file)
        if "opus" in encoding:
            readable = folder / "opus.wav"
            ffmpeg("-c:a", "libopus", "-request_sample_fmt", "flt", "-i", file, "-c:a", "pcm_f32le", readable)
        expected = soundfile.read(readable, dtype="float32", always_2d=True)[0].mean(1)
        decoded.append({"file": str(file), "expected": saved(f"{file.name}.f32", expected)})

resampled = []
for rate in 8000, 22_050, 24_000, 44_100, 48_000, 96_000:
    ffmpeg("-i", question["wideClip"], "-ar", rate, "-c:a", "pcm_f32le", file := folder / f"{rate}.wav")
    ffmpeg("-i", file, "-ar", 16_000, "-f", "f32le", by_ffmpeg := folder / f"{rate}.ffmpeg")
    by_soxr = saved(f"{rate}.soxr", soxr.resample(soundfile.read(file, dtype="float32")[0], rate, 16_000, "HQ"))
    resampled.append({"file": str(file), "rate": rate, "soxr": by_soxr, "ffmpeg": str(by_ffmpeg)})

json.dump({"decoded": decoded, "resampled": resampled}, sys.stdout)
