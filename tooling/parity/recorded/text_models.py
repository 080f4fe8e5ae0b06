"""Runs the publishers' BLEURT and MetricX on a stand-in. Each case has a source, a hypothesis and a reference."""

import importlib
import json
import os
import sys
import tempfile
from pathlib import Path

# transformers 4.30.2 reads SentencePiece files with code that newer protobuf runs only in this mode.
os.environ["PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"] = "python"
# Or else `datasets` reports each use of its JSON reader to its makers.
os.environ["HF_DATASETS_OFFLINE"] = os.environ["HF_HUB_OFFLINE"] = "1"

import torch
from answering import answer


def bleurt(folder, cases):
    """One padded batch, with the reference first, as OpenSTBench 1.3.0 calls it."""
    from bleurt_pytorch import BleurtForSequenceClassification, BleurtTokenizer

    model = BleurtForSequenceClassification.from_pretrained(folder).eval()
    texts = [[case[side] for case in cases] for side in ("reference", "hypothesis")]
    tokenize = BleurtTokenizer.from_pretrained(folder)
    batch = tokenize(*texts, padding="longest", truncation=True, max_length=512, return_tensors="pt")
    with torch.no_grad():
        scores = model(**batch).logits.flatten()
    rows = zip(batch.input_ids, batch.token_type_ids, batch.attention_mask.bool(), scores)
    return [{"ids": ids[real], "typeIds": types[real], "score": score} for ids, types, real, score in rows]


def metricx(folder, cases, code, version, max_input_length, qe):
    """The publisher's command, one segment at a time. The ids are those of its own reader."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HF_DATASETS_CACHE"] = scratch
        sys.path.insert(0, code)
        predict = importlib.import_module(f"metricx{version}.predict")
        inputs, outputs = Path(scratch, "in.jsonl"), Path(scratch, "out.jsonl")
        inputs.write_text("".join(json.dumps(case) + "\n" for case in cases))
        flags = {
            "tokenizer": folder,
            "model_name_or_path": folder,
            "max_input_length": max_input_length,
            "batch_size": 1,
            "input_file": inputs,
            "output_file": outputs,
            "qe": qe,
        }
        sys.argv[1:] = [f"--{name}={value}" for name, value in flags.items()]
        predict.main()
        tokenizer = predict.transformers.AutoTokenizer.from_pretrained(folder)
        rows = predict.get_dataset(str(inputs), tokenizer, max_input_length, "cpu", qe)["test"]
        scores = [json.loads(line)["prediction"] for line in outputs.read_text().splitlines()]
        return [{"ids": row["input_ids"], "score": score} for row, score in zip(rows, scores, strict=True)]


answer(bleurt, metricx)
