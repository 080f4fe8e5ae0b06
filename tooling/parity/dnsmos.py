"""Scores files with speechmos. Reads {clips, personalised}; prints its folder, and each clip's scores and windows."""

import json
import sys
from pathlib import Path

import soundfile
import soxr
from speechmos import dnsmos


def convert(path: str, rate: int, second_channel: str | None, target: str) -> None:
    """A clip as a 16-bit WAV at another rate, and with another clip beside it."""
    channels = [soundfile.read(name)[0] for name in (path, second_channel) if name]
    frames = list(zip(*(soxr.resample(channel, 16000, rate) for channel in channels)))
    soundfile.write(target, frames, rate, subtype="PCM_16")


def score(path: str, model_type: str) -> dict:
    """The windows are told by where each stretch that speechmos makes a spectrogram of lies in its array."""
    starts = []
    spectrogram = dnsmos.DNSMOS.audio_melspec

    def noting(self, audio):
        starts.append(audio.ctypes.data // audio.itemsize)
        return spectrogram(self, audio)

    dnsmos.DNSMOS.audio_melspec = noting
    scores = dnsmos.run(path, 16000, model_type)
    dnsmos.DNSMOS.audio_melspec = spectrogram
    named = {key: float(scores[f"{key}_mos"]) for key in ("ovrl", "sig", "bak", "p808")}
    return {"scores": named, "windows": [(start - starts[0]) // 16000 for start in starts]}


job = json.load(sys.stdin)
for conversion in job.get("conversions", []):
    convert(conversion["from"], conversion["rate"], conversion.get("beside"), conversion["to"])
answers = [score(path, "dnsmos_personalized" if job.get("personalised") else "dnsmos") for path in job["clips"]]
json.dump({"folder": str(Path(dnsmos.__file__).parent), "answers": answers}, sys.stdout)
