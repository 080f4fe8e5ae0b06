"""The policy of wait-k.ts as an agent for OpenSTBench's Python package. It runs unchanged under that and under this:

openstbench latency --source examples/audio/source --sample-rate 16000 \\
    --agent-script examples/streaming/wait_k.py --agent-class WaitK
"""

from openstbench import GenericAgent, ReadAction, WriteAction

K = 3
WORD_SAMPLES = 6400


class WaitK(GenericAgent):
    def policy(self, states):
        words_heard = len(states.source) // WORD_SAMPLES
        written = len(states.target)
        if states.source_finished:
            return WriteAction(f"word{written + 1}", finished=written + 1 >= words_heard)
        return WriteAction(f"word{written + 1}", finished=False) if words_heard - written >= K else ReadAction()
