"""Answers with mweralign's and OmniSTEval's cuts, and with the tokens of the Moses tokeniser that OmniSTEval runs.

Imports are late because the environment of mweralign 1.0.1 has nothing else.
"""

import json
import os
import sys

import mweralign
from mweralign.segmenter import CJSegmenter


def min_wer(case):
    by_character = CJSegmenter() if case["unit"] == "char" else None
    encode = (lambda text: " ".join(by_character.encode(text.strip()))) if by_character else str.strip
    references = "".join(encode(sentence) + "\n" for sentence in case["sentences"])
    parts = mweralign.align_texts(references, encode(case["hypothesis"]))
    return [by_character.decode(part) if by_character else part.strip() for part in parts.split("\n")]


def soft(case):
    from omnisteval.alignment import Word, align_sequences, process_alignment
    from omnisteval.tokenization import tokenize_words

    by_character = case["unit"] == "char"
    units = lambda text: list("".join(text.split())) if by_character else text.split()
    reference = [Word(unit, seq_id=i) for i, text in enumerate(case["sentences"]) for unit in units(text.lower())]
    hypothesis = [Word(unit) for unit in units(case["hypothesis"])]
    reference, hypothesis = tokenize_words([reference, hypothesis], case.get("targetLang"))
    words = process_alignment(*align_sequences(reference, hypothesis, by_character), by_character)
    parts = [[word.original for word in words if word.main and word.seq_id == i] for i in range(len(case["sentences"]))]
    return [("" if by_character else " ").join(part) for part in parts]


def unless_it_crashes(case):
    """mweralign 1.0.1 reads out of bounds on some cuts with an empty part, and then has no answer."""
    reading, writing = os.pipe()
    if os.fork() == 0:
        os.write(writing, json.dumps(min_wer(case)).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        printed = pipe.read()
    os.wait()
    return json.loads(printed or "null")


def answer(case):
    if "words" in case:
        from mosestokenizer import MosesTokenizer

        with MosesTokenizer(lang=case["language"], no_escape=True) as tokenize:
            return [tokenize(word) for word in case["words"]]
    return {"soft": soft, "min-wer": min_wer, "min-wer-1.0.1": unless_it_crashes}[case["method"]](case)


# mweralign's library reports each alignment on standard error.
stderr = os.dup(2)
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
try:
    json.dump([answer(case) for case in json.load(sys.stdin)], sys.stdout)
finally:
    os.dup2(stderr, 2)
