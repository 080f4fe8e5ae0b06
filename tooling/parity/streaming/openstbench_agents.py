"""Agents written for OpenSTBench 1.3.0. Each writes at most once per chunk, so no delay depends on the machine's speed."""

from openstbench import GenericAgent, ReadAction, SpeechSegment, WriteAction


class Loudness(GenericAgent):
    def reset(self):
        super().reset()
        self.answered = 0

    def policy(self, states):
        if len(states.source) - self.answered < 7000 and not states.source_finished:
            return ReadAction()
        heard, self.answered = states.source[self.answered :], len(states.source)
        self.record_model_inference_time(0.01)
        return WriteAction(self.answer(heard), finished=states.source_finished)

    def answer(self, heard):
        return f"peak{round(32768 * max(heard))} of{len(heard)}"


class Echo(Loudness):
    def answer(self, heard):
        return SpeechSegment(content=heard, sample_rate=24000, config={"transcript": "echo", "model_inference_time": 0.02})
