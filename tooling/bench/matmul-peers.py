"""The float32 rates of NumPy and PyTorch in GFLOP/s, on the products that standard input asks for."""

import json
import sys
import time

import numpy as np
import torch
from threadpoolctl import threadpool_limits


def rates(shapes, runs, threads):
    torch.set_num_threads(threads)
    threadpool_limits(threads)
    for name, convert in {"NumPy": np.asarray, "PyTorch": torch.from_numpy}.items():
        for rows, inner, columns in shapes:
            x, weight = (convert(np.random.rand(length, inner).astype(np.float32)) for length in (rows, columns))
            seconds = []
            for _ in range(runs):
                start = time.perf_counter()
                x @ weight.T
                seconds.append(time.perf_counter() - start)
            yield {"library": name, "gigaflops": 2 * rows * inner * columns / np.median(seconds) / 1e9}


json.dump(list(rates(**json.load(sys.stdin))), sys.stdout)
