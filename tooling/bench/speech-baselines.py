"""The four speech models in plain PyTorch, in the shapes and key names of their published checkpoints.

None of them is a pip package that loads these files alone. They run as their publishers run them, a clip at a time in
float32, but with PyTorch's fused attention throughout, which is at least as fast as the publishers' own.

Reads {"model", "checkpoint", "clips", "threads"} and prints {"seconds", "outputs"}. Loading and one warm-up clip are
not timed.
"""

import json
import math
import sys
import time

import soundfile
import torch
import torch.nn.functional as F


class Weights:
    def __init__(self, tensors, prefix=""):
        self.tensors, self.prefix = tensors, prefix

    def __getitem__(self, key):
        return self.tensors[self.prefix + key]

    def __contains__(self, key):
        return self.prefix + key in self.tensors

    def within(self, prefix):
        return Weights(self.tensors, self.prefix + prefix)

    def pair(self, name):
        return self[f"{name}.weight"], self[f"{name}.bias"]

    def linear(self, x, name):
        return F.linear(x, *self.pair(name))

    def norm(self, x, name):
        return F.layer_norm(x, x.shape[-1:], *self.pair(name))

    def once(self, key, make):
        if key not in self:
            self.tensors[self.prefix + key] = make()
        return self[key]


def front_end(w, wave):
    x = wave[None, None]
    for i, stride in enumerate([5, 2, 2, 2, 2, 2, 2]):
        x = F.conv1d(x, w[f"conv_layers.{i}.0.weight"], stride=stride)
        if f"conv_layers.{i}.2.1.weight" in w:
            x = w.norm(x.mT, f"conv_layers.{i}.2.1").mT
        elif i == 0:
            x = F.group_norm(x, x.shape[1], *w.pair("conv_layers.0.2"))
        x = F.gelu(x)
    return x.mT


def with_position(w, x):
    w = w.within("encoder.pos_conv.0.")
    spelling = "weight_g weight_v" if "weight_g" in w else "parametrizations.weight.original0 parametrizations.weight.original1"
    gain, direction = (w[key] for key in spelling.split())
    kernel = w.once("folded", lambda: gain * direction / direction.norm(dim=(0, 1), keepdim=True))
    return x + F.gelu(F.conv1d(x.mT, kernel, w["bias"], padding=64, groups=16)[..., :-1]).mT


def by_head(x):
    return x.unflatten(-1, (-1, 64)).transpose(1, 2)


def attend(query, key, value, bias):
    return F.scaled_dot_product_attention(by_head(query), by_head(key), by_head(value), bias).transpose(1, 2).flatten(2)


def offsets(length):
    return torch.arange(length)[None] - torch.arange(length)[:, None]


def relative_bias(w, length):
    distance = offsets(length).abs()
    far = (80 + 80 * torch.log(distance.clamp(min=1) / 80) / math.log(10)).long().clamp(max=159)
    buckets = 160 * (offsets(length) > 0) + torch.where(distance < 80, distance, far)
    return w["encoder.layers.0.self_attn.relative_attention_bias.weight"][buckets].permute(2, 0, 1)[None].contiguous()


def block(w, x, bias=None, pre_norm=False, gate_on_query=False, residual=1.0):
    def attention(z):
        query, key, value = (w.linear(z, f"self_attn.{role}_proj") for role in "qkv")
        gated = None
        if bias is not None:
            sums = w.linear(by_head(query if gate_on_query else z), "self_attn.grep_linear").unflatten(-1, (2, 4)).sum(-1)
            a, b = sums.sigmoid().chunk(2, -1)
            gated = (a * (b * w["self_attn.grep_a"] - 1) + 2) * bias
        return w.linear(attend(query, key, value, gated), "self_attn.out_proj")

    def feed_forward(z):
        return w.linear(F.gelu(w.linear(z, "fc1")), "fc2")

    for branch, norm in (attention, "self_attn_layer_norm"), (feed_forward, "final_layer_norm"):
        x = x + branch(w.norm(x, norm)) if pre_norm else w.norm(torch.add(branch(x), x, alpha=residual), norm)
    return x


def projected(w, features):
    return with_position(w, w.linear(w.norm(features, "layer_norm"), "post_extract_proj"))


def utmos(w, wave):
    def recurrent():
        lstm = torch.nn.LSTM(1024, 512, batch_first=True, bidirectional=True)
        lstm.load_state_dict({key: w[f"blstm.{key}"] for key in lstm.state_dict()})
        return lstm

    backbone = w.within("wav2vec2.")
    x = backbone.norm(projected(backbone, front_end(backbone.within("feature_extractor."), wave)), "encoder.layer_norm")
    for i in range(12):
        x = block(backbone.within(f"encoder.layers.{i}."), x)
    x = torch.cat([x, *(w[key].expand(1, x.shape[1], -1) for key in ("domain_emb", "judge_emb"))], -1)
    return 2 * w.linear(w.linear(w.once("lstm", recurrent)(x)[0], "projection.0").relu(), "projection.2").mean() + 3


def wavlm(w, wave):
    backbone = w.within("feature_extract.model.")
    x = projected(backbone, front_end(backbone.within("feature_extractor."), F.layer_norm(wave, wave.shape)))
    bias, shares, mixed = relative_bias(backbone, x.shape[1]), w["feature_weight"].softmax(0), 0
    for i in range(24):
        mixed = mixed + shares[i] * x
        x = block(backbone.within(f"encoder.layers.{i}."), x, bias, pre_norm=True)
    return ecapa(w, F.instance_norm((mixed + shares[24] * backbone.norm(x, "encoder.layer_norm")).mT))


def ecapa(w, x):
    def convolve(x, name, dilation=1):
        return F.conv1d(x, *w.pair(name), padding="same", dilation=dilation)

    def batch_norm(x, name):
        return F.batch_norm(x, w[f"{name}.running_mean"], w[f"{name}.running_var"], *w.pair(name))

    def unit(x, name):
        return batch_norm(convolve(x, f"{name}.conv").relu(), f"{name}.bn")

    x, blocks = unit(x, "layer1"), []
    for dilation in 2, 3, 4:
        name = f"layer{dilation}"
        slices = list(unit(x, f"{name}.Conv1dReluBn1").chunk(8, 1))
        for i in range(7):
            y = convolve(slices[i] + (slices[i - 1] if i else 0), f"{name}.Res2Conv1dReluBn.convs.{i}", dilation)
            slices[i] = batch_norm(y.relu(), f"{name}.Res2Conv1dReluBn.bns.{i}")
        y = unit(torch.cat(slices, 1), f"{name}.Conv1dReluBn2")
        gate = w.linear(w.linear(y.mean(2), f"{name}.SE_Connect.linear1").relu(), f"{name}.SE_Connect.linear2").sigmoid()
        x = x + y * gate[..., None]
        blocks.append(x)
    h = convolve(torch.cat(blocks, 1), "conv").relu()
    attention = convolve(convolve(h, "pooling.linear1").tanh(), "pooling.linear2").softmax(2)
    mean = (attention * h).sum(2)
    deviation = ((attention * h * h).sum(2) - mean**2).clamp(min=1e-9).sqrt()
    return w.linear(batch_norm(torch.cat([mean, deviation], 1), "bn"), "linear")


def emotion(w, wave):
    audio = w.within("d2v_model.modality_encoders.AUDIO.")
    x = front_end(audio.within("local_encoder."), F.layer_norm(wave, wave.shape))
    position = x = audio.linear(audio.norm(x, "project_features.1"), "project_features.2")
    for stage in range(1, 6):
        position = F.conv1d(position.mT, *audio.pair(f"relative_positional_encoder.{stage}.0"), padding=9, groups=16).mT
        position = F.gelu(F.layer_norm(position, position.shape[-1:]))
    slopes = 2 ** (-0.5 * torch.arange(1, 17)) * audio["alibi_scale"].flatten().clamp(min=0)
    bias = F.pad(-slopes[:, None, None] * offsets(x.shape[1]).abs(), (10, 0, 10, 0))[None]
    x = audio.norm(torch.cat([audio["extra_tokens"], x + position], 1), "context_encoder.norm")
    layers = [audio.within(f"context_encoder.blocks.{i}.") for i in range(4)]
    for layer in layers + [w.within(f"d2v_model.blocks.{i}.") for i in range(8)]:
        x = layer.norm(x + layer.linear(attend(*layer.linear(x, "attn.qkv").chunk(3, -1), bias), "attn.proj"), "norm1")
        x = layer.norm(x + layer.linear(F.gelu(layer.linear(x, "mlp.fc1")), "mlp.fc2"), "norm2")
    return x[:, 10:].mean(1)


def kaldi_filters():
    def mel(hz):
        return 1127 * torch.log1p(torch.as_tensor(hz) / 700)

    edges, bins = torch.linspace(mel(20.0), mel(8000.0), 130), mel(31.25 * torch.arange(257))[:, None]
    return (torch.minimum(bins - edges[:-2], edges[2:] - bins) / (edges[1] - edges[0])).clamp(min=0)


def beats(w, wave):
    """Each class's highest score, for a clip of at most 10 s."""
    frames = 32768 * F.pad(wave, (0, 160_000 - len(wave))).unfold(0, 400, 160)
    frames = frames - frames.mean(1, keepdim=True)
    frames = frames - 0.97 * torch.cat([frames[:, :1], frames[:, :-1]], 1)
    power = torch.fft.rfft(frames * torch.hann_window(400, periodic=False) ** 0.85, 512).abs() ** 2
    features = ((power @ w.once("filters", kaldi_filters)).clamp(min=2**-23).log() - 15.41663) / (2 * 6.55582)

    backbone = w.within("model.model.")
    patches = F.conv2d(features[None, None], backbone["patch_embedding.weight"], stride=16).flatten(2).mT
    x = backbone.norm(projected(backbone, patches), "encoder.layer_norm")
    bias = w.once("bias", lambda: relative_bias(backbone, 496))
    for i in range(12):
        x = block(backbone.within(f"encoder.layers.{i}."), x, bias, gate_on_query=True, residual=24**0.25)
    scores = w.linear(F.adaptive_avg_pool1d(x.mT, 250).mT, "strong_head").sigmoid()
    return scores[0, : math.ceil(len(wave) / 640)].amax(0)


def main(model, checkpoint, clips, threads):
    torch.set_num_threads(threads)
    content = torch.load(checkpoint)
    weights = Weights(content.get("model", content))
    network = {"utmos": utmos, "wavlm-ecapa": wavlm, "emotion2vec": emotion, "beats": beats}[model]

    def run(clip):
        return network(weights, torch.from_numpy(soundfile.read(clip, dtype="float32")[0])).flatten().tolist()

    run(clips[0])
    start = time.perf_counter()
    outputs = [run(clip) for clip in clips[1:]]
    json.dump({"seconds": time.perf_counter() - start, "outputs": outputs}, sys.stdout)


with torch.inference_mode():
    main(**json.load(sys.stdin))
