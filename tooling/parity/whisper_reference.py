"""Answers from openai-whisper. Reads {"ask": NAME, ...arguments} from standard input and prints one JSON value."""

import json
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch
import whisper
from whisper.tokenizer import get_tokenizer

# From Hugging Face's key names back to OpenAI's, in this order.
RENAMES = [
    ("model.", ""),
    (".layers.", ".blocks."),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("self_attn_layer_norm", "attn_ln"),
    ("encoder_attn_layer_norm", "cross_attn_ln"),
    ("final_layer_norm", "mlp_ln"),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
]


def convert(size, file):
    """Writes Hugging Face's copy of a model as OpenAI publishes it: one float16 .pt file, which loses nothing."""
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    config = json.loads(Path(hf_hub_download(f"openai/whisper-{size}", "config.json")).read_text())
    state = {}
    for key, tensor in load_file(hf_hub_download(f"openai/whisper-{size}", "model.safetensors")).items():
        for old, new in RENAMES:
            key = key.replace(old, new)
        state[key] = tensor.half()
        assert torch.equal(state[key].float(), tensor.float()), key
    dims = {"n_mels": config["num_mel_bins"], "n_vocab": config["vocab_size"]}
    for side, part, positions in [("audio", "encoder", "source"), ("text", "decoder", "target")]:
        dims[f"n_{side}_ctx"] = config[f"max_{positions}_positions"]
        dims[f"n_{side}_state"] = config["d_model"]
        dims[f"n_{side}_head"] = config[f"{part}_attention_heads"]
        dims[f"n_{side}_layer"] = config[f"{part}_layers"]
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    torch.save({"dims": dims, "model_state_dict": state}, f"{file}.part")
    Path(f"{file}.part").rename(file)


def milliseconds(timed):
    return {"startMs": round(timed["start"] * 1000), "endMs": round(timed["end"] * 1000)}


def summary(result):
    """A result in the shape of our Transcript. Segments that the reference has emptied are left out."""
    segments = []
    for segment in filter(lambda segment: segment["tokens"], result["segments"]):
        kept = {**milliseconds(segment), "tokens": segment["tokens"], "temperature": segment["temperature"]}
        kept["avgLogProbability"] = round(segment["avg_logprob"], 6)
        kept["compressionRatio"] = segment["compression_ratio"]
        kept["noSpeechProbability"] = float(f"{segment['no_speech_prob']:.6g}")
        if "words" in segment:
            kept["words"] = [
                {"word": word["word"], **milliseconds(word), "probability": float(f"{word['probability']:.6g}")}
                for word in segment["words"]
            ]
        segments.append(kept)
    return {"text": result["text"].strip(), "language": result["language"], "segments": segments}


def transcribe(file, cases, size=None, threads=None):
    if threads:
        torch.set_num_threads(threads)
    model = whisper.load_model(file, device="cpu")
    if size:
        model.set_alignment_heads(whisper._ALIGNMENT_HEADS[size])
    start = time.perf_counter()
    transcripts = []
    for case in cases:
        audio = np.concatenate([whisper.load_audio(clip) for clip in case["clips"]])
        options = {"language": case.get("language"), "task": case.get("task", "transcribe")}
        options["word_timestamps"] = case.get("wordTimestamps", False)
        if "temperatures" in case:
            options["temperature"] = tuple(case["temperatures"])
        transcripts.append(summary(model.transcribe(audio, fp16=False, **options)))
    return {"seconds": time.perf_counter() - start, "transcripts": transcripts}


def follow(script):
    """The real transcribe() over a model that only recites a script, and attends as the script says."""
    steps = iter(script["steps"])
    prompts = []
    current = {}

    def decode(_mel, options):
        current.update(next(steps))
        prompts.append({"temperature": options.temperature, "history": min(len(options.prompt), 223)})
        return SimpleNamespace(
            tokens=current["tokens"],
            temperature=options.temperature,
            avg_logprob=current["avgLogProbability"],
            compression_ratio=current["compressionRatio"],
            no_speech_prob=current["noSpeechProbability"],
        )

    class Reciter(torch.nn.Module):
        device, is_multilingual, num_languages = torch.device("cpu"), True, 99
        dims = SimpleNamespace(n_mels=80, n_audio_ctx=1500, n_text_ctx=448, n_text_layer=1)
        alignment_heads = torch.ones(1, 1).to_sparse()

        def __init__(self):
            super().__init__()
            self.attention = torch.nn.Identity()
            self.decoder = SimpleNamespace(blocks=[SimpleNamespace(cross_attn=self.attention)])
            self.decode = decode

        def forward(self, _mel, tokens):
            row, position = np.ogrid[: tokens.shape[1], :1500]
            distance = position - np.array(current["entries"])[row]
            noise = ((row * 7919 + position * 104729) % 10007) ** 2 % 1009 / 1009
            self.attention([torch.tensor(6 / (1 + distance**2 / 50) + noise, dtype=torch.float32)[None, None]])
            return torch.zeros(1, tokens.shape[1], 51865)

    audio = np.zeros(script["frames"] * 160, dtype=np.float32)
    options = {"language": script["language"], "word_timestamps": script["wordTimestamps"]}
    return {**summary(whisper.transcribe(Reciter(), audio, fp16=False, **options)), "calls": prompts}


def vocabulary(size):
    tokenizer = get_tokenizer(size > 51864, num_languages=100 if size == 51866 else 99)
    special = ["transcribe", "translate", "sot", "sot_prev", "sot_lm", "no_speech", "no_timestamps"]
    return {
        "neverSampled": sorted({*tokenizer.non_speech_tokens, *(getattr(tokenizer, name) for name in special)}),
        "texts": [tokenizer.decode([token]) for token in range(tokenizer.timestamp_begin)],
    }


def alignment_heads():
    import base64
    import gzip

    def flat(dump):
        return np.flatnonzero(np.frombuffer(gzip.decompress(base64.b85decode(dump)), dtype=bool)).tolist()

    return {size: flat(dump) for size, dump in whisper._ALIGNMENT_HEADS.items()}


ASKS = {
    "convert": convert,
    "transcribe": transcribe,
    "follow": lambda scripts: [follow(script) for script in scripts],
    "vocabulary": vocabulary,
    "alignmentHeads": alignment_heads,
    "compression": lambda texts: [whisper.utils.compression_ratio(text) for text in texts],
}

if __name__ == "__main__":
    question = json.load(sys.stdin)
    json.dump(ASKS[question.pop("ask")](**question), sys.stdout)
