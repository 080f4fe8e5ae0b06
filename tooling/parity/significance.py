"""sacreBLEU's intervals and paired tests. Reads {references, systems, test, draws}; prints a list per metric."""

import json
import sys

from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

question = json.load(sys.stdin)
references = question["references"]
metrics = {"bleu": BLEU(references=references), "chrf": CHRF(references=references)}
systems = [(str(index), lines) for index, lines in enumerate(question["systems"])]
_, results = PairedTest(systems, metrics, None, test_type=question["test"], n_samples=question["draws"])()
answer = {
    name: [{"p": result.p_value, "halfWidth": result.ci and float(result.ci)} for result in results[key]]
    for name, key in [("bleu", "BLEU"), ("chrf", "chrF2")]
}
json.dump(answer, sys.stdout)
