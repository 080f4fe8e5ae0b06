"""Gives each text as openai-whisper's English and basic normalisers do: JSON in, JSON out."""

import json
import sys

from whisper.normalizers import BasicTextNormalizer, EnglishTextNormalizer

english, basic = EnglishTextNormalizer(), BasicTextNormalizer()
json.dump([[english(text), basic(text)] for text in json.load(sys.stdin)], sys.stdout)
