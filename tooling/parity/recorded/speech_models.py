"""Runs each publisher's speech model on a stand-in. `files` are WAV clips, and `code` is a fetched folder."""

import hashlib
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import librosa
import numpy as np
import torch
from answering import answer
from clips import leave_out_compiled_torchaudio

leave_out_compiled_torchaudio()
torch.set_grad_enabled(False)

PROBED_CHANNELS = 8
PROBED_FRAME = 20


def probe(module, frame=PROBED_FRAME, *, of_input=False, channels_first=False, then=lambda values: values) -> list:
    """A list that the module's next call fills with the first channels of one frame."""
    values = []

    def keep(_module, inputs, output):
        tensor = inputs if of_input else output
        # A batch of one: its axis is the first in some modules and the second in others.
        frames = then(tensor[0] if isinstance(tensor, tuple) else tensor).squeeze()
        values.extend((frames.T if channels_first else frames)[frame, :PROBED_CHANNELS].tolist())
        hook.remove()

    hook = module.register_forward_hook(keep)
    return values


def backbone_probes(projection, encoder, frame=PROBED_FRAME) -> list:
    return [probe(part, frame) for part in (projection, encoder.layer_norm, encoder.layers[0], encoder.layers[-1])]


def speaker_embeddings(embed, files) -> list[dict]:
    """Loaded as OpenSTBench's SpeakerSimilarityEvaluator loads them."""
    waves = (torch.from_numpy(librosa.load(file, sr=16_000)[0])[None] for file in files)
    return [{"embedding": embed(wave)[0]} for wave in waves]


def utmos(checkpoint, files, code):
    from openstbench import SpeechQualityEvaluator

    evaluator = SpeechQualityEvaluator(use_wer=False, utmos_model_path=code, utmos_ckpt_path=checkpoint, device="cpu")
    evaluator._load_utmos()
    backbone = evaluator.utmos_model.wav2vec2
    probes = backbone_probes(backbone.post_extract_proj, backbone.encoder)
    return {"cases": [{"score": evaluator._compute_utmos([file])} for file in files], "probes": probes}


def beats(checkpoint, files, classes):
    from openstbench import acoustic_event_evaluator as events

    events.BEATS_STRONG_1_SHA256 = hashlib.sha256(Path(checkpoint).read_bytes()).hexdigest()
    detector = events.BEATsStrongEventDetector(checkpoint, device="cpu", download=False)
    backbone = detector._load_model().beats
    probes = backbone_probes(backbone.post_extract_proj, backbone.encoder, frame=8 * PROBED_FRAME + 3)
    scores = [detector.predict_file(file).select_classes(classes).scores for file in files]
    return {
        "classIndices": [events.as_strong_train_classes.index(name) for name in classes],
        "cases": [{"frames": len(frames), "maxima": frames.max(0)} for frames in scores],
        "probes": probes,
    }


def x_vector(checkpoint, files):
    from transformers import WavLMForXVector

    model, report = WavLMForXVector.from_pretrained(Path(checkpoint).parent, output_loading_info=True)
    assert not report["missing_keys"] and not report["unexpected_keys"], report
    probes = backbone_probes(model.wavlm.feature_projection.projection, model.wavlm.encoder)
    return {"cases": speaker_embeddings(lambda wave: model(wave).embeddings, files), "probes": probes}


# The checkpoint holds no configuration. These are WavLM Large's departures from the defaults of s3prl.
WAVLM_LARGE = {
    "extractor_mode": "layer_norm",
    "encoder_layers": 24,
    "encoder_embed_dim": 1024,
    "encoder_ffn_embed_dim": 4096,
    "encoder_attention_heads": 16,
    "layer_norm_first": True,
    "normalize": True,
    "relative_position_embedding": True,
    "max_distance": 800,
    "gru_rel_pos": True,
}


def under(prefix: str, state: dict) -> dict:
    return {key.removeprefix(prefix): tensor for key, tensor in state.items() if key.startswith(prefix)}


def ecapa(checkpoint, files, code):
    from s3prl.upstream.wavlm.expert import UpstreamExpert

    state = torch.load(checkpoint, mmap=True)["model"]
    del state["loss_calculator.projection.weight"]  # Only training uses it.
    with mock.patch("torch.load", return_value={"cfg": WAVLM_LARGE, "model": under("feature_extract.model.", state)}):
        backbone = UpstreamExpert(checkpoint)

    # The head's own way to a backbone from a file needs fairseq, and its other way downloads one. It is handed s3prl's.
    sys.path.insert(0, code)
    sys.modules["models.utils"] = SimpleNamespace(UpstreamExpert=lambda _path: backbone)
    from models.ecapa_tdnn import ECAPA_TDNN_SMALL

    model = ECAPA_TDNN_SMALL(feat_dim=1024, feat_type="wavlm_large", config_path=checkpoint).eval()
    model.load_state_dict(state)
    layers = backbone.model.encoder.layers
    probes = [
        probe(backbone.model.post_extract_proj),
        probe(layers[0], of_input=True),
        probe(layers[0]),
        probe(layers[-1]),
        probe(model.instance_norm, channels_first=True),
        probe(model.conv, channels_first=True, then=torch.relu),
    ]
    return {"cases": speaker_embeddings(model, files), "probes": probes}


def emotion2vec_settings() -> dict:
    """What inference reads of FunASR's template for emotion2vec, at the large model's width. Dropout is off anyway."""
    width, heads, depth = 1024, 16, 8
    no_paths_dropped = {"start_drop_path_rate": 0.0, "end_drop_path_rate": 0.0}
    audio = {
        "extractor_mode": "layer_norm",
        "feature_encoder_spec": "[(512, 10, 5)] + [(512, 3, 2)] * 4 + [(512, 2, 2)] * 2",
        "conv_pos_width": 95,
        "conv_pos_groups": 16,
        "conv_pos_depth": 5,
        "conv_pos_pre_ln": False,
        "prenet_depth": 4,
        "prenet_layerdrop": 0.0,
        "prenet_dropout": 0.0,
        "num_extra_tokens": 10,
        "init_extra_token_zero": True,
        "local_grad_mult": 1.0,
        "use_alibi_encoder": True,
        "alibi_scale": 1.0,
        "learned_alibi": False,
        "learned_alibi_scale": True,
        "learned_alibi_scale_per_head": True,
        "learned_alibi_scale_per_layer": False,
        "num_alibi_heads": heads,
        "model_depth": depth,
        "decoder": None,
        **no_paths_dropped,
    }
    dropouts = ["encoder_dropout", "post_mlp_drop", "attention_dropout", "activation_dropout", "dropout_input"]
    return {
        "embed_dim": width,
        "num_heads": heads,
        "depth": depth,
        "mlp_ratio": 4.0,
        "norm_eps": 1e-5,
        "norm_affine": True,
        "layer_norm_first": False,
        "normalize": True,
        "modalities": {"audio": audio},
        **no_paths_dropped,
        **dict.fromkeys(dropouts, 0.0),
    }


def emotion2vec(checkpoint, files):
    from funasr.models.emotion2vec.model import Emotion2vec

    labels = (Path(checkpoint).parent / "tokens.txt").read_text(encoding="utf-8").split("\n")
    model = Emotion2vec(model_conf=emotion2vec_settings(), vocab_size=len(labels)).eval()
    model.load_state_dict(
        {key.removeprefix("d2v_model."): value for key, value in torch.load(checkpoint)["model"].items()}
    )
    audio = model.modality_encoders["AUDIO"]
    after_extra_tokens = PROBED_FRAME + audio.modality_cfg.num_extra_tokens
    later = [audio.context_encoder.norm, audio.context_encoder.blocks[0], model.blocks[-1]]
    probes = [probe(audio.project_features[2]), *(probe(part, after_extra_tokens) for part in later)]
    logits = []
    model.proj.register_forward_hook(lambda _module, _inputs, output: logits.append(output[0].tolist()))

    def hear(file):
        [heard], _ = model.inference([file], key=[file], tokenizer=SimpleNamespace(token_list=labels), device="cpu")
        label = heard["labels"][np.argmax(heard["scores"])].split("/")[-1]
        return {"embedding": heard["feats"], "logits": logits.pop(), "label": label}

    return {"cases": [hear(file) for file in files], "probes": probes}


answer(utmos, beats, x_vector, ecapa, emotion2vec)
