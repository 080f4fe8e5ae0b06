"""Times one call of a text metric in a peer library. The import and the reading of the input are not timed."""

import json
import sys
import time


def bleuscore_call(hypotheses, references):
    import bleuscore

    nested = [[reference] for reference in references]
    return lambda: [100 * bleuscore.compute(nested, hypotheses, ref_len_method="closest")["bleu"]]


def fastchrf_call(hypotheses, references):
    import fastchrf

    batches = [[hypothesis] for hypothesis in hypotheses], [[reference] for reference in references]
    return lambda: [matrix[0][0] for matrix in fastchrf.pairwise_chrf(*batches)]


def ter_call(hypotheses, references):
    from sacrebleu.metrics import TER

    return lambda: [TER().corpus_score(hypotheses, [references]).score]


def paired_call(systems, references):
    from sacrebleu.metrics import BLEU, CHRF
    from sacrebleu.significance import PairedTest

    def call():
        metrics = {"bleu": BLEU(references=[references]), "chrf": CHRF(word_order=2, references=[references])}
        named = [(str(index), lines) for index, lines in enumerate(systems)]
        _, results = PairedTest(named, metrics, None, test_type="bs")()
        rows = list(zip(results["BLEU"], results["chrF2++"]))
        return {
            "scores": [result.score for row in rows for result in row],
            "pValues": [result.p_value for row in rows[1:] for result in row],
        }

    return call


question = json.load(sys.stdin.buffer)
prepare = {"bleuscore": bleuscore_call, "fastchrf": fastchrf_call, "ter": ter_call, "paired": paired_call}
call = prepare[question["peer"]](question["hypotheses"], question["references"])
start = time.perf_counter()
answer = call()
json.dump({"seconds": time.perf_counter() - start, "answer": answer}, sys.stdout)
