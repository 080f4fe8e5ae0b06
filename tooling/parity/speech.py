"""Answers one question about the speech metrics with a reference library."""

import json
import sys

import soundfile


def wav2vec2(clips):
    """Saves every hidden state of the real wav2vec 2.0 base model, and then all of them as float64 computes them."""
    import torch
    from transformers import Wav2Vec2Model

    model = Wav2Vec2Model.from_pretrained("facebook/wav2vec2-base-960h").eval().requires_grad_(False)
    for clip in clips:
        wave = torch.from_numpy(soundfile.read(clip["file"], dtype="float32")[0])[None]
        states = model.float()(wave, output_hidden_states=True).hidden_states
        exact = model.double()(wave.double(), output_hidden_states=True).hidden_states
        torch.cat([*states, *exact]).float().numpy().tofile(clip["states"])


def average_precision(cases):
    from sklearn.metrics import average_precision_score

    return [average_precision_score(case["truth"], case["scores"]) for case in cases]


def resample(clips):
    """Writes each clip at another rate, and that file again at 16 kHz as librosa would load it."""
    import numpy as np
    import soxr

    for clip in clips:
        samples, rate = soundfile.read(clip["original"], dtype="float32")
        soundfile.write(clip["file"], soxr.resample(samples, rate, clip["rate"], "VHQ"), clip["rate"])
        samples = soundfile.read(clip["file"], dtype="float32")[0]
        loaded = np.zeros(int(np.ceil(len(samples) * (16_000 / clip["rate"]))), "float32")
        resampled = soxr.resample(samples, clip["rate"], 16_000, "HQ")[: len(loaded)]
        loaded[: len(resampled)] = resampled
        soundfile.write(clip["loaded"], loaded, 16_000, "FLOAT")


[(task, argument)] = json.load(sys.stdin).items()
json.dump({"wav2vec2": wav2vec2, "averagePrecision": average_precision, "resample": resample}[task](argument), sys.stdout)
