"""Answers from OpenSTBench 1.3.0 and Resemblyzer. Each function makes recorded cases anew from their inputs."""

import tempfile
from pathlib import Path

import numpy as np
import soundfile
from answering import answer
from clips import FIXTURES, leave_out_compiled_torchaudio

leave_out_compiled_torchaudio()


def only(case: dict, *keys: str) -> dict:
    return {key: case[key] for key in keys if key in case}


def language_policy(cases):
    from openstbench.language_policy import tokenization_metadata

    kept = ["normalized_language", "bleu_tokenizer", "speech_consistency_unit", "latency_unit", "whisper_language"]
    return [
        {
            **only(case, "input"),
            **only(tokenization_metadata(case["input"]), *kept, "warnings"),
            **only(case, "we_differ"),
        }
        for case in cases
    ]


def consistency(cases):
    import jiwer
    from openstbench import SpeechQualityEvaluator

    evaluator = SpeechQualityEvaluator(use_utmos=False)

    def anew(case):
        inputs = only(case, "target_lang", "target_text", "asr_text")
        said, heard = (
            [evaluator._preprocess_for_wer(text, case["target_lang"]) for text in case[side]]
            for side in ("target_text", "asr_text")
        )
        counts = jiwer.process_words(said, heard)
        return {
            **only(case, "id"),
            **inputs,
            "normalized_target_text": said,
            "normalized_asr_text": heard,
            "edits": counts.substitutions + counts.deletions + counts.insertions,
            "reference_units": sum(map(len, counts.references)),
            "result": evaluator.evaluate_all(["unheard.wav"] * len(said), **inputs),
            **only(case, "we_differ"),
        }

    return [anew(case) for case in cases]


def temporal(cases):
    from openstbench import TemporalConsistencyEvaluator

    def silent_clips(pairs, side, folder):
        files = [str(Path(folder, f"{side}-{index}.wav")) for index in range(len(pairs))]
        for file, pair in zip(files, pairs):
            soundfile.write(file, np.zeros(pair[f"{side}_samples"]), pair[f"{side}_rate"])
        return files

    def anew(case):
        evaluator = TemporalConsistencyEvaluator(**({"thresholds": case["thresholds"]} if case["thresholds"] else {}))
        with tempfile.TemporaryDirectory() as folder:
            clips = [silent_clips(case["pairs"], side, folder) for side in ("source", "target")]
            result, diagnostics = evaluator.evaluate_all(*clips, verbose=False, return_diagnostics=True)
        inputs = only(case, "id", "thresholds", "pairs")
        return {**inputs, "result": result, "diagnostics": diagnostics, **only(case, "we_differ")}

    return [anew(case) for case in cases]


def translation(cases, data):
    from openstbench import TranslationEvaluator, load_text_from_file_or_list
    from openstbench.language_policy import bleu_tokenizer_name
    from sacrebleu import BLEU

    evaluator = TranslationEvaluator(use_comet=False, use_metricx=False, device="cpu")

    def anew(case):
        output_file, reference_file = (str(Path(data, case[key])) for key in ("target_text", "reference"))
        against = {"reference": reference_file, "target_lang": case["target_lang"]}
        outputs = load_text_from_file_or_list(output_file)
        scorer = BLEU(tokenize=bleu_tokenizer_name(case["target_lang"]))
        bleu = vars(scorer.corpus_score(outputs, [load_text_from_file_or_list(reference_file)]))
        made = {
            **only(case, "target_text", "reference", "target_lang"),
            "samples": len(outputs),
            "result": evaluator.evaluate_all(target_text=output_file, **against),
            "bleu": {
                "signature": str(scorer.get_signature()),
                **only(bleu, "score", "counts", "totals", "sys_len", "ref_len"),
            },
        }
        if "every_tenth_emptied" in case:
            emptied = [text if index % 10 else "" for index, text in enumerate(outputs)]
            made["every_tenth_emptied"] = {
                f"as_{role}": evaluator.evaluate_all(**{role: emptied}, **against)
                for role in ("asr_text", "target_text")
            }
        return made

    return [anew(case) for case in cases]


def trimming(clips):
    from resemblyzer import VoiceEncoder, preprocess_wav

    def anew(clip):
        kept = len(preprocess_wav(FIXTURES / clip))
        slices, _ = VoiceEncoder.compute_partial_slices(kept, rate=1.3, min_coverage=0.75)
        return {"clip": clip, "keptSamples": kept, "partials": len(slices)}

    return [anew(clip) for clip in clips]


def embeddings(weights, files):
    from resemblyzer import VoiceEncoder, preprocess_wav

    encoder = VoiceEncoder("cpu", weights_fpath=weights)
    return [encoder.embed_utterance(preprocess_wav(file)) for file in files]


def speaker(pairs, clips):
    """On Resemblyzer's real weights. The evaluator insists on a WavLM too, and is given a constant."""
    import resemblyzer
    import torch
    from openstbench import SpeakerSimilarityEvaluator

    weights = Path(resemblyzer.__file__).with_name("pretrained.pt")
    path = lambda name: str(FIXTURES / "librispeech-clips" / name)
    evaluator = SpeakerSimilarityEvaluator(lambda _wave: torch.ones(1, 2), "cpu", weights)
    result = evaluator.evaluate_batch(*([path(pair[side]) for pair in pairs] for side in ("ref", "synth")))
    files = [path(clip["file"]) for clip in clips]
    return {
        **only(result, "average_resemblyzer_similarity"),
        "pairs": [
            {**only(pair, "ref", "synth", "same_speaker"), **only(detail["score"], "resemblyzer_similarity")}
            for pair, detail in zip(pairs, result["details"])
        ],
        "clips": [
            {
                **only(clip, "file"),
                "kept_samples": trimmed["keptSamples"],
                "partials": trimmed["partials"],
                "embedding_sum": embedding.sum(),
                "embedding_first_8": embedding[:8],
            }
            for clip, trimmed, embedding in zip(clips, trimming(files), embeddings(weights, files))
        ],
    }


answer(language_policy, consistency, temporal, translation, trimming, embeddings, speaker)
