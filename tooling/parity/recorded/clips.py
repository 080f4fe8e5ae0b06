"""Reads the clips that recordings name, and readies torchaudio to do so."""

import sys
from pathlib import Path

import numpy as np
import soundfile

FIXTURES = Path(__file__).parents[2] / "fixtures"


def leave_out_compiled_torchaudio():
    """It is built for one version of torch. Resampling, filter banks and reading by soundfile are plain Python."""
    sys.modules["torchaudio.lib._torchaudio"] = None


def samples_of(clip: str | list[str]) -> np.ndarray:
    """A clip of tooling/fixtures, or several joined end to end."""
    names = [clip] if isinstance(clip, str) else clip
    return np.concatenate([soundfile.read(FIXTURES / name, dtype="float32")[0] for name in names])
