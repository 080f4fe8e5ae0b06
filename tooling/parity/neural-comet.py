"""Scores segments with unbabel-comet. Reads a list of {folder, tokenizer, segments}; prints a list of score lists.

A job that has `withSpans` gets {scores, spans} in the place of its list, and one with `withIds` gets {scores, ids}.
"""

import contextlib
import inspect
import json
import re
import sys
import tempfile
from pathlib import Path

import torch
import yaml
from comet.models import str2model

# Buffers and heads that play no part in a score.
UNUSED = re.compile(r"position_ids|pooler|dropout_(mask|fill)|wordloss")


def load(folder: Path, tokenizer: Path):
    """COMET's own loader, but with the encoder's files taken from disk. MiniLM looks for them under a fixed name."""
    encoder = Path("xlm-roberta-base")
    encoder.mkdir()
    (encoder / "config.json").symlink_to(folder / "encoder/config.json")
    (encoder / "tokenizer.json").symlink_to(tokenizer)
    saved = torch.load(folder / "checkpoints/model.ckpt", weights_only=True)
    stated = yaml.safe_load((folder / "hparams.yaml").read_text())
    model_class = str2model[stated["class_identifier"]]
    settings = {**saved["hyper_parameters"], "pretrained_model": str(encoder), "load_pretrained_weights": False}
    if stated.get("layer_transformation") == "sparsemax_patch":
        settings["layer_transformation"] = "softmax"
    accepted = inspect.signature(model_class.__init__).parameters
    model = model_class(**{key: value for key, value in settings.items() if key in accepted})
    missing = model.load_state_dict(saved["state_dict"], strict=False).missing_keys
    assert all(UNUSED.search(key) for key in missing), missing
    return model


def token_ids(model, segment: dict) -> dict | list[int]:
    """Of each text where the model encodes them apart, or else of the one joined input."""
    inputs = model.prepare_sample([segment], stage="predict")
    if not isinstance(inputs, dict):
        return inputs[0]["input_ids"][0].tolist()
    sides = {"source": "src", "hypothesis": "mt", "reference": "ref"}
    return {side: inputs[f"{key}_input_ids"][0].tolist() for side, key in sides.items()}


def score(job: dict) -> list[float] | dict:
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        model = load(Path(job["folder"]), Path(job["tokenizer"]))
        output = model.predict(job["segments"], batch_size=8, gpus=0, progress_bar=False)
        if "withIds" in job:
            return {"scores": output.scores, "ids": [token_ids(model, segment) for segment in job["segments"]]}
        return {"scores": output.scores, "spans": output.metadata.error_spans} if "withSpans" in job else output.scores


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        answers = [score(job) for job in json.load(sys.stdin)]
    json.dump(answers, sys.stdout)
