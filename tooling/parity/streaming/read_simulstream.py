"""The final words of a simulstream log and their delays in seconds, by simulstream's own reader."""

import json
import sys
from types import SimpleNamespace

from simulstream.metrics.readers import LogReader

config = SimpleNamespace(detokenizer_type="simuleval", latency_unit="spm")
outputs = LogReader(config, json.load(sys.stdin)).final_outputs_and_latencies()
json.dump({name: {"text": it.final_text, "delays": it.ideal_delays} for name, it in outputs.items()}, sys.stdout)
