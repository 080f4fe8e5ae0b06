"""The other end of ask.ts."""

import contextlib
import json
import sys


def answer(*functions):
    """Calls the function that standard input names, and prints its result and nothing else."""
    question = json.load(sys.stdin.buffer)
    function = {each.__name__: each for each in functions}[question.pop("ask")]
    with contextlib.redirect_stdout(sys.stderr):
        result = function(**question)
    json.dump(result, sys.stdout, allow_nan=False, default=lambda array: array.tolist())
