"""The PyTorch side of the neural benchmarks. Reads a job, and prints the seconds and scores of each pass."""

import contextlib
import json
import os
import sys
import time
from pathlib import Path

# transformers 4.30.2 reads SentencePiece files with code that newer protobuf runs only in this mode.
os.environ["PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"] = "python"

import torch


def timed(score, segments: list[dict]) -> dict:
    start = time.perf_counter()
    answer = score(segments)
    return {"seconds": time.perf_counter() - start, "answer": answer}


def load_comet(job: dict):
    """`predict` on each system. The embedding cache of 2.2.7 is left off: it keys tensors by identity, so never hits."""
    from comet.models import RegressionMetric

    folder = Path(job["model"])
    model = RegressionMetric.load_from_checkpoint(
        folder / "checkpoints/model.ckpt",
        pretrained_model=str(folder / "encoder"),
        load_pretrained_weights=False,
        map_location="cpu",
        strict=True,
    )

    def score(segments):
        rows = [{"src": s["source"], "mt": s["hypothesis"], "ref": s["references"][0]} for s in segments]
        return model.predict(rows, batch_size=8, gpus=0, progress_bar=False).scores

    return score


def load_metricx(job: dict):
    """mT5 with one decoder step and one segment at a time, as the publisher's script runs it."""
    from transformers import AutoTokenizer, MT5ForConditionalGeneration

    tokenizer = AutoTokenizer.from_pretrained(job["model"])
    model = MT5ForConditionalGeneration.from_pretrained(job["model"]).eval()

    @torch.inference_mode()
    def score_one(segment):
        text = f"source: {segment['source']} candidate: {segment['hypothesis']} reference: {segment['references'][0]}"
        ids = tokenizer(text, max_length=1536, truncation=True, return_tensors="pt").input_ids[:, :-1]
        logits = model(input_ids=ids, decoder_input_ids=torch.zeros(1, 1, dtype=torch.long), use_cache=False).logits
        return logits[0, 0, 250089].clamp(0, 25).item()

    return lambda segments: [score_one(segment) for segment in segments]


if __name__ == "__main__":
    job = json.load(sys.stdin)
    torch.set_num_threads(job["threads"])
    with contextlib.redirect_stdout(sys.stderr):
        score = {"comet": load_comet, "metricx": load_metricx}[job["metric"]](job)
        score(job["warmUp"])
        passes = [timed(score, segments) for segments in job["systems"]]
    json.dump(passes, sys.stdout)
