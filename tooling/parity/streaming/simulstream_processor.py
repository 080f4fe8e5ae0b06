"""A simulstream processor whose SentencePiece tokens depend on the audio, and which revises every third step."""

from simulstream.server.speech_processors import SpeechProcessor
from simulstream.server.speech_processors.incremental_output import IncrementalOutput


class Loudness(SpeechProcessor):
    def __init__(self, config):
        super().__init__(config)
        self.clear()

    @classmethod
    def load_model(cls, config):
        pass

    def clear(self):
        self.tokens, self.steps, self.language = [], 0, "none"

    def set_source_language(self, language):
        pass

    def set_target_language(self, language):
        self.language = language

    def tokens_to_string(self, tokens):
        return "".join(tokens).replace("▁", " ")

    def process_chunk(self, waveform):
        self.steps += 1
        word = [f"▁peak{round(32768 * float(waveform.max()))}", f"of{len(waveform)}"]
        # A short last chunk revises nothing, since the WebSocket server merges its step with the final one.
        revises = self.steps % 3 == 0 and len(waveform) == 16000 * self.speech_chunk_size
        return self._step(word if self.steps > 1 else [], 1 if revises else 0)

    def end_of_stream(self):
        return self._step([f"▁{self.language}"], 0)

    def _step(self, added, deleted_count):
        kept = len(self.tokens) - deleted_count
        deleted, self.tokens = self.tokens[kept:], self.tokens[:kept] + added
        return IncrementalOutput(added, self.tokens_to_string(added), deleted, self.tokens_to_string(deleted))
