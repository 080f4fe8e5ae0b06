"""Probes of decoders, resamplers and spectrograms. Each function makes recorded cases anew from their inputs."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile
from answering import answer
from clips import leave_out_compiled_torchaudio, samples_of

leave_out_compiled_torchaudio()

RATE = 16_000
FORMAT_PROBES = 12


def ffmpeg(*arguments, stdin=None) -> bytes:
    return subprocess.run(
        ["ffmpeg", "-v", "error", *map(str, arguments)], input=stdin, stdout=subprocess.PIPE, check=True
    ).stdout


def probed(values, case: dict) -> dict:
    flat = np.asarray(values).ravel()
    return {"offsets": case["offsets"], "values": flat[case["offsets"]]}


def sum_of_squares(values) -> dict:
    return {"sumOfSquares": np.square(np.asarray(values), dtype=np.float64).sum()}


def formats(cases, folder):
    def anew(case):
        file = Path(folder, case["file"])
        with tempfile.TemporaryDirectory() as scratch:
            if case["decoder"] == "ffmpeg":
                # ffmpeg's own decoder of Opus is not the reference one.
                decoder = ["-c:a", "libopus"] if b"OpusHead" in file.read_bytes() else []
                ffmpeg(*decoder, "-i", file, "-c:a", "pcm_f32le", file := Path(scratch, "decoded.wav"))
            channels, rate = soundfile.read(file, dtype="float32", always_2d=True)
        count = len(channels)
        probes = channels.mean(1)[np.arange(FORMAT_PROBES) * (count - 1) // (FORMAT_PROBES - 1)]
        return {
            "file": case["file"],
            "decoder": case["decoder"],
            "sampleRate": rate,
            "sampleCount": count,
            "probes": probes,
        }

    return [anew(case) for case in cases]


def resamplers(clip, cases):
    import librosa

    samples = samples_of(clip)

    def anew(case):
        rate = case["declaredRate"]
        if case["resampler"] == "soxr":
            resampled = librosa.resample(samples, orig_sr=rate, target_sr=RATE, res_type="soxr_hq")
        else:
            raw = ffmpeg(
                "-f", "f32le", "-ar", rate, "-i", "-", "-ar", RATE, "-f", "f32le", "-", stdin=samples.tobytes()
            )
            resampled = np.frombuffer(raw, "float32")
        return {
            "resampler": case["resampler"],
            "declaredRate": rate,
            "length": len(resampled),
            **probed(resampled, case),
        }

    return [anew(case) for case in cases]


def whisper_log_mel(clip, cases):
    import whisper

    def anew(case):
        mel = (
            whisper.log_mel_spectrogram(samples_of(clip), case["bands"], padding=30 * RATE).T[: case["frames"]].numpy()
        )
        return {"bands": case["bands"], "frames": case["frames"], **sum_of_squares(mel), **probed(mel, case)}

    return [anew(case) for case in cases]


def front_ends(clip, resample, fbank):
    import torch
    import torchaudio
    from openstbench._vendor.pretrained_sed.beats import BEATs

    wave = torch.from_numpy(samples_of(clip))
    window = torch.nn.functional.pad(wave, (0, 10 * RATE - len(wave)))[None]
    # A mean of 0 and a deviation of a half leave the filter bank's output as it is.
    stages = {"logMel": BEATs.preprocess(None, window, 0, 0.5)[0], "normalised": BEATs.preprocess(None, window)[0]}

    def summary(values, case):
        return {"length": values.numel(), **sum_of_squares(values.numpy()), **probed(values.numpy(), case)}

    def resampled(case):
        rate = case["declaredRate"]
        return {"declaredRate": rate, **summary(torchaudio.functional.resample(wave, rate, RATE), case)}

    def filtered(case):
        values = stages[case["stage"]]
        return {"stage": case["stage"], "shape": values.shape, **summary(values, case)}

    return {"samples": len(wave), "resample": [*map(resampled, resample)], "fbank": [*map(filtered, fbank)]}


answer(formats, resamplers, whisper_log_mel, front_ends)
