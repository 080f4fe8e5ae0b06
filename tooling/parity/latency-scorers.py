"""Scores each line of a log with SimulEval's own scorers."""

import json
import sys

from simuleval.evaluator.instance import LogInstance, SpeechOutputInstance, TextInputInstance, TextOutputInstance
from simuleval.evaluator.scorers.latency_scorer import LATENCY_SCORERS_DICT


class LiveSpeech(SpeechOutputInstance):
    """SimulEval follows its rules for speech only on a live instance, so this one has a log line's values."""

    def __init__(self, line):
        self.__dict__.update(json.loads(line), metrics={})
        ends = [start + duration for start, duration in self.intervals]
        self.silences = [start - end for (start, _), end in zip(self.intervals[1:], ends) if start > end]

    source_length = property(lambda self: self.__dict__["source_length"])
    prediction = prediction_length = reference_length = None


class LiveText(TextInputInstance, TextOutputInstance):
    def __init__(self, line):
        self.__dict__.update(json.loads(line), metrics={})

    source_length = property(lambda self: self.__dict__["source_length"])
    reference_length = property(lambda self: len(self.reference.split(" ")))


KINDS = {"speech-to-text": LogInstance, "speech-to-speech": LiveSpeech, "text-to-text": LiveText}


def score(name, instance):
    scorer = LATENCY_SCORERS_DICT[name.removesuffix("_CA")](computation_aware=name.endswith("_CA"))
    return scorer({0: instance})


question = json.load(sys.stdin)
make = KINDS[question["kind"]]
json.dump([[score(name, make(line)) for name in question["names"]] for line in question["lines"]], sys.stdout)
