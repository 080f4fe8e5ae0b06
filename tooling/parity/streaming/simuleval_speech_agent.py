"""A SimulEval agent that says back the end of what it has heard, about once a second."""

from simuleval.agents import SpeechToSpeechAgent
from simuleval.agents.actions import ReadAction, WriteAction
from simuleval.data.segments import SpeechSegment
from simuleval.utils import entrypoint


@entrypoint
class Echo(SpeechToSpeechAgent):
    def policy(self):
        source, finished = self.states.source, self.states.source_finished
        if len(source) % 15360 and not finished:
            return ReadAction()
        segment = SpeechSegment(content=source[-11000:], sample_rate=16000, finished=finished, tgt_lang=None)
        return WriteAction(segment, finished=finished)
