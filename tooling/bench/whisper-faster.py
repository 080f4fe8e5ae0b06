"""faster-whisper's side of the benchmark. Reads one JSON request from standard input and prints one JSON value."""

import json
import sys
import time
from pathlib import Path


def convert(size, folder, packages):
    """Runs where PyTorch is, with CTranslate2 from `packages`."""
    sys.path.append(packages)
    from ctranslate2.converters import TransformersConverter

    converter = TransformersConverter(f"openai/whisper-{size}", copy_files=["tokenizer.json"])
    converter.convert(f"{folder}.part", quantization="int8", force=True)
    Path(f"{folder}.part").rename(folder)


def packages():
    import ctranslate2

    return str(Path(ctranslate2.__file__).parents[1])


def transcribe(folder, clips, threads):
    from faster_whisper import WhisperModel

    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=threads)
    start = time.perf_counter()
    transcripts = []
    for clip in clips:
        segments = list(model.transcribe(clip, language="en", beam_size=1, best_of=1)[0])
        text = "".join(segment.text for segment in segments).strip()
        transcripts.append({"text": text, "segments": [{"tokens": segment.tokens} for segment in segments]})
    return {"seconds": time.perf_counter() - start, "transcripts": transcripts}


request = json.load(sys.stdin)
json.dump({"convert": convert, "packages": packages, "transcribe": transcribe}[request.pop("ask")](**request), sys.stdout)
