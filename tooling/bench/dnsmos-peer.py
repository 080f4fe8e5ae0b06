"""speechmos's side of dnsmos.bench.ts. Reads {clips, threads}; prints its seconds and scores, after a clip to warm up."""

import json
import sys
import time

import onnxruntime
from speechmos import dnsmos

job = json.load(sys.stdin)

# Left alone, ONNX Runtime starts a thread for each of the machine's cores, even those that the process may not use.
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = job["threads"]
options.add_session_config_entry("session.force_spinning_stop", "1")
open_session = onnxruntime.InferenceSession
onnxruntime.InferenceSession = lambda path: open_session(path, options)

dnsmos.run(job["clips"][0], 16000)
start = time.perf_counter()
results = [dnsmos.run(clip, 16000) for clip in job["clips"][1:]]
seconds = time.perf_counter() - start
scores = [float(result[f"{key}_mos"]) for result in results for key in ("ovrl", "sig", "bak", "p808")]
json.dump({"seconds": seconds, "scores": scores}, sys.stdout)
