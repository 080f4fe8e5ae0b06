"""Asks the cer package for characTER. That package is GPL, so it is only ever called.

With no arguments, reads segments as JSON and prints each one's score and the seconds that the call took.
With a file of hypotheses and one of references, prints their mean: the package's own command does not start.
"""

import json
import sys
import time

from cer import calculate_cer_corpus


def score(hypotheses, references):
    return calculate_cer_corpus([text.split() for text in hypotheses], [text.split() for text in references])


if len(sys.argv) > 1:
    with open(sys.argv[1], encoding="utf-8") as hypotheses, open(sys.argv[2], encoding="utf-8") as references:
        print(score(hypotheses, references)["mean"])
else:
    pairs = json.load(sys.stdin.buffer)
    start = time.perf_counter()
    scores = score([pair["hypothesis"] for pair in pairs], [pair["reference"] for pair in pairs])["cer_scores"]
    json.dump({"seconds": time.perf_counter() - start, "answer": scores}, sys.stdout)
