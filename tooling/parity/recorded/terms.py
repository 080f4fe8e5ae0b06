"""Runs the whole scorer of WMT25's terminology task on each case, laid out as one team's submission."""

import contextlib
import json
import runpy
import sys
import tempfile
from pathlib import Path

from answering import answer

YEARS = range(2015, 2024, 2)


def write_rows(file: str, rows: list[dict]):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text("".join(json.dumps(row) + "\n" for row in rows))


def success_rate(scorer: str, segments: list[dict]) -> float:
    references, outputs = [], []
    for segment in segments:
        terms = {term["source"]: term["targets"] for term in segment["terms"]}
        references.append({"en": segment["source"], "zh": segment["references"][0], "proper": terms, "random": {}})
        outputs.append({"en": segment["source"], "zh": segment["hypothesis"]})
    with tempfile.TemporaryDirectory() as root, contextlib.chdir(tempfile.mkdtemp(dir=root)):
        for year in YEARS:
            is_used = year == YEARS[0]
            write_rows(f"../references/track2/full_data_{year}.jsonl", references if is_used else [])
            write_rows(f"../submissions/track2/team/team.{year}.enzh.proper.jsonl", outputs if is_used else [])
        return runpy.run_path(scorer)["score_dict"]["enzh"]["proper"]["team"]["proper_term_success_rate"]


def success_rates(scorer, cases):
    sys.path.insert(0, str(Path(scorer).parent))
    return [success_rate(scorer, segments) for segments in cases]


answer(success_rates)
