"""Runs one of openstbench_agents.py under OpenSTBench 1.3.0 itself."""

import contextlib
import json
import sys

import openstbench_agents
from openstbench import LatencyEvaluator

question = json.load(sys.stdin)
with contextlib.redirect_stdout(sys.stderr):
    agent = getattr(openstbench_agents, question["className"])()
    evaluator = LatencyEvaluator(agent, asr_fallback_for_s2s_alignment=False)
    clips = question["clips"]
    instances = evaluator.run(clips, [None] * len(clips), task=question["task"], output_dir=question["folder"])
    scores = evaluator.compute_latency(output_dir=question["folder"])
json.dump({"scores": scores, "instances": [instance.summarize() for instance in instances.values()]}, sys.stdout)
