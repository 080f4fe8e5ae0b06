"""Writes assets/whisper.json from openai-whisper 20250625 and the Unicode tables of Python 3.11."""

import json
import unicodedata
from pathlib import Path

from whisper.normalizers import EnglishTextNormalizer
from whisper.normalizers.basic import ADDITIONAL_DIACRITICS

assert unicodedata.unidata_version == "14.0.0"


def unassigned_ranges():
    first = None
    for code in range(0x110001):
        is_unassigned = code < 0x110000 and unicodedata.category(chr(code)) == "Cn"
        if is_unassigned and first is None:
            first = code
        elif not is_unassigned and first is not None:
            yield f"{first:x}" if first == code - 1 else f"{first:x}-{code - 1:x}"
            first = None


english = EnglishTextNormalizer()
# An entry with a space is never used, since words are looked up one at a time.
spellings = {word: other for word, other in english.standardize_spellings.mapping.items() if " " not in word}
tables = {
    "letters": ADDITIONAL_DIACRITICS,
    "replacements": english.replacers,
    "spellings": " ".join(f"{word}:{other}" for word, other in spellings.items()),
    "unassigned": " ".join(unassigned_ranges()),
}
target = Path(__file__).parent.parent / "assets" / "whisper.json"
target.write_text(json.dumps(tables, ensure_ascii=False, indent=2) + "\n", "utf-8")
