"""Writes assets/t2s.json from opencc-python-reimplemented 0.1.7, keeping each entry's first candidate."""

import json
from importlib.resources import files
from pathlib import Path


def entries(name):
    for line in (files("opencc") / "dictionary" / name).read_text("utf-8").splitlines():
        traditional, candidates = line.split("\t")
        yield traditional, candidates.split(" ")[0]


characters = [pair for pair in entries("TSCharacters.txt") if pair[0] != pair[1]]
tables = {
    "phrases": " ".join(f"{traditional}:{simplified}" for traditional, simplified in entries("TSPhrases.txt")),
    "traditional": "".join(traditional for traditional, _ in characters),
    "simplified": "".join(simplified for _, simplified in characters),
}
assert len(tables["traditional"]) == len(tables["simplified"]) == len(characters)
target = Path(__file__).parent.parent / "assets" / "t2s.json"
target.write_text(json.dumps(tables, ensure_ascii=False, indent=2) + "\n", "utf-8")
