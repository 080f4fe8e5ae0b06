"""Runs transformers for neural.parity.ts. Reads {task, folder, texts}; prints the answer."""

import json
import os
import sys

# transformers 4.30.2 reads SentencePiece files with code that newer protobuf runs only in this mode.
os.environ["PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"] = "python"

import sentencepiece
import torch
from transformers import AutoModel, AutoTokenizer, T5ForConditionalGeneration


def fast_ids(folder, texts):
    return AutoTokenizer.from_pretrained(folder)(texts, add_special_tokens=False).input_ids


def plain_ids(folder, texts):
    return sentencepiece.SentencePieceProcessor(model_file=f"{folder}/spm.model").encode(texts)


def encoder_states(folder, texts):
    """The last layer's state of every token."""
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    inputs = [tokenizer(text, return_tensors="pt").input_ids for text in texts]
    return [{"ids": ids[0].tolist(), "values": model(ids).last_hidden_state.flatten().tolist()} for ids in inputs]


def first_logits(folder, texts):
    """The logits of the first hundred tokens at the decoder's first step."""
    tokenizer, model = AutoTokenizer.from_pretrained(folder), T5ForConditionalGeneration.from_pretrained(folder)
    inputs = [tokenizer(text, return_tensors="pt").input_ids for text in texts]
    start = torch.zeros(1, 1, dtype=torch.long)
    return [{"ids": ids[0].tolist(), "values": model(ids, decoder_input_ids=start).logits[0, 0, :100].tolist()} for ids in inputs]


question = json.load(sys.stdin)
tasks = {task.__name__: task for task in (fast_ids, plain_ids, encoder_states, first_logits)}
with torch.inference_mode():
    json.dump(tasks[question["task"]](question["folder"], question["texts"]), sys.stdout)
