"""Answers a list of questions about text with sacreBLEU, jiwer and OpenCC: JSON in, JSON out."""

import json
import logging
import sys
from itertools import zip_longest

import jiwer
from opencc import OpenCC
from sacrebleu.metrics import BLEU, CHRF, TER

logging.disable(logging.WARNING)

METRICS = {"bleu": BLEU, "chrf": CHRF, "ter": TER}
T2S = OpenCC("t2s")


def score(metric, options, segments):
    scorer = METRICS[metric](**options)
    by_sentence = METRICS[metric](**{"effective_order": True, **options}) if metric == "bleu" else scorer
    streams = list(zip_longest(*(segment["references"] for segment in segments)))
    return {
        "score": scorer.corpus_score([segment["hypothesis"] for segment in segments], streams).score,
        "signature": str(scorer.get_signature()),
        "segmentScores": [by_sentence.sentence_score(s["hypothesis"], s["references"]).score for s in segments],
    }


def normalized(text, unit, language):
    """The steps of OpenSTBench 1.3.0, which gives jiwer characters as words."""
    steps = [jiwer.ToLowerCase(), jiwer.RemovePunctuation(), jiwer.RemoveMultipleSpaces(), jiwer.Strip()]
    text = jiwer.Compose(steps)(text)
    if language == "zh":
        text = T2S.convert(text)
    return " ".join(text) if unit == "cer" else text


def errors(unit, segments, normalize, language=None):
    """Substitutions, deletions, insertions and reference units of each segment."""
    process = jiwer.process_characters if unit == "cer" and not normalize else jiwer.process_words
    rows = []
    for segment in segments:
        texts = [segment["references"][0], segment["hypothesis"]]
        found = process(*([normalized(text, unit, language) if normalize else text] for text in texts))
        rows.append([found.substitutions, found.deletions, found.insertions, len(found.references[0])])
    return rows


def tokens(tokenizer, texts):
    tokenize = BLEU(tokenize=tokenizer).tokenizer
    return [tokenize(text.rstrip()).split() for text in texts]


def simplified(texts):
    return [T2S.convert(text) for text in texts]


ANSWERS = {"score": score, "errors": errors, "tokens": tokens, "simplified": simplified}

questions = json.load(sys.stdin.buffer)
json.dump([ANSWERS[question.pop("ask")](**question) for question in questions], sys.stdout)
