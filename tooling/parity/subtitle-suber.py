"""subtitle-edit-rate's answers for pairs of SubRip files, which its own reader reads."""

import json
import sys
import tempfile
from pathlib import Path

from suber.file_readers import read_input_file
from suber.metrics.suber import calculate_SubER
from suber.metrics.suber_statistics import SubERStatisticsCollector


def answer(case, cased, folder):
    sides = []
    for side in ("hypothesis", "reference"):
        path = Path(folder, f"{side}.srt")
        path.write_text(case[side], encoding="utf-8")
        sides.append(read_input_file(str(path), "SRT"))
    collector = SubERStatisticsCollector()
    language = case["language"] if case["language"] in ("zh", "ja", "ko") else None
    score = calculate_SubER(*sides, "SubER-cased" if cased else "SubER", collector, language)
    counts = collector.get_statistics()
    kinds = {
        kind: {"words": counts[f"num_word_{kind}"], "breaks": counts[f"num_break_{kind}"]}
        for kind in ("deletions", "insertions", "substitutions")
    }
    tokens = {"words": counts["num_reference_words"], "breaks": counts["num_reference_breaks"]}
    return {"score": score, "referenceTokens": tokens, **kinds, "shifts": counts["num_shifts"]}


with tempfile.TemporaryDirectory() as folder:
    cases = json.load(sys.stdin)
    json.dump([{"plain": answer(case, False, folder), "cased": answer(case, True, folder)} for case in cases], sys.stdout)
