"""The two views of metrics_acoustic_events.json, by OpenSTBench 1.3.0's compute_event_content_map.

The script that writes that file is not published, so the cohorts are formed here, as its README describes them.
"""

import json
import sys
from unittest.mock import MagicMock

# Only the detector uses these.
for name in ["torch", "torch.nn", "torch.nn.functional", "torchaudio", "openstbench._vendor.pretrained_sed"]:
    sys.modules[name] = MagicMock()
# SciPy asks whether arrays are tensors.
sys.modules["torch"].Tensor = type("Tensor", (), {})

from openstbench import SEDFrameScores, compute_event_content_map  # noqa: E402


def view(clips, classes):
    scores = {
        str(at): SEDFrameScores(str(at), [0, 1], [clip["scores"] or [0] * len(classes)], tuple(classes))
        for at, clip in enumerate(clips)
    }
    tags = {str(at): clip["tags"] for at, clip in enumerate(clips)}
    return compute_event_content_map(scores, tags, event_classes=classes)


def views(classes, clips):
    return {
        "successful_only": view([clip for clip in clips if clip["scores"]], classes),
        "all_samples_zero_scored": view(clips, classes),
    }


json.dump([views(case["classes"], case["clips"]) for case in json.load(sys.stdin)], sys.stdout)
