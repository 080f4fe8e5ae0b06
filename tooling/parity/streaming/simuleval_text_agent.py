"""A SimulEval agent whose words depend on the audio that it receives."""

from simuleval.agents import SpeechToTextAgent
from simuleval.agents.actions import ReadAction, WriteAction
from simuleval.data.segments import TextSegment
from simuleval.utils import entrypoint


@entrypoint
class Loudness(SpeechToTextAgent):
    def policy(self):
        states = self.states
        due = len(states.source) // 7000 - 1
        if due <= len(states.target) and not states.source_finished:
            return ReadAction()
        text = f"peak{round(32768 * max(states.source[-4000:]))} at{len(states.source)}"
        # The server cannot serialise the language that a segment has by default.
        segment = TextSegment(content=text, finished=states.source_finished, tgt_lang=None)
        return WriteAction(segment, finished=states.source_finished)
