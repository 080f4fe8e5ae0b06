"""The counts of FBK's compliance scorer for SubRip files, at IWSLT 2026's limits."""

import json
import runpy
import sys

import srt

LIMITS = {"ja": (4, 13, 2), "zh": (9, 16, 2)}

question = json.load(sys.stdin)
Stats = runpy.run_path(question["scorer"])["SubtitleComplianceStats"]


def answer(case):
    stats = Stats.from_subtitles(list(srt.parse(case["hypothesis"])), False, case["language"] == "ja")
    limits = zip(("cps", "cpl", "lpb"), LIMITS.get(case["language"], (21, 42, 2)))
    metrics = [stats.metric(kind, limit) for kind, limit in limits]
    return {it.name: {"within": int(it.num_compliant), "total": it.total, "score": it.score} for it in metrics}


json.dump([answer(case) for case in question["cases"]], sys.stdout)
