"""Times one of openai-whisper's normalisers on a list of texts: JSON in, JSON out."""

import json
import sys
import time

from whisper.normalizers import BasicTextNormalizer, EnglishTextNormalizer

question = json.load(sys.stdin)
normalize = EnglishTextNormalizer() if question["language"] == "en" else BasicTextNormalizer()
start = time.perf_counter()
answer = [normalize(text) for text in question["texts"]]
json.dump({"seconds": time.perf_counter() - start, "answer": answer}, sys.stdout)
