"""Saves one set of tensors in every container that the readers take: checkpoints.py OUT_DIR."""

import argparse
import json
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file

out = Path(sys.argv[1])
torch.manual_seed(0)
grid = torch.randn(3, 4)
halves = torch.tensor([0.0, 1.0, -2.5, 0.1, 65504.0, 6e-8, -3e-5])
state = torch.nn.Linear(3, 2).state_dict()  # An OrderedDict with _metadata.
state.update(
    grid=grid,
    transposed=grid.t(),
    window=grid[1:, 1:3],
    expanded=grid[0].expand(2, 4),
    scalar=torch.tensor(0.5),
    empty=torch.zeros(0, 3),
    parameter=torch.nn.Parameter(grid[2]),
    float16=halves.half(),
    bfloat16=halves.bfloat16(),
    float64=halves.double(),
    steps=torch.arange(3),
)
beside = {"args": argparse.Namespace(width=3, rate=0.25, names=["a", "é"], big=-(2**40), none=None), "kinds": {"x"}}

torch.save({"state": state, **beside}, out / "zip.pt")
torch.save({"state": state, **beside}, out / "protocol4.pt", pickle_protocol=4)
torch.save({"state": state, **beside}, out / "legacy.pt", _use_new_zipfile_serialization=False)
save_file({key: value.detach().contiguous().clone() for key, value in state.items()}, out / "flat.safetensors")

floats = {key: value.detach() for key, value in state.items() if value.is_floating_point()}
answers = {
    key: {"shape": list(value.shape), "values": value.float().flatten().tolist()} for key, value in floats.items()
}
(out / "tensors.json").write_text(json.dumps(answers) + "\n")
