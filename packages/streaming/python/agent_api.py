"""The names that an OpenSTBench agent imports, for an interpreter that lacks that package. Standard library only."""

import inspect
from dataclasses import dataclass, field
from typing import Any, Optional


@dataclass
class Segment:
    index: int = 0
    content: Any = field(default_factory=list)
    finished: bool = False
    is_empty: bool = False
    data_type: Optional[str] = None
    config: dict = field(default_factory=dict)


@dataclass
class EmptySegment(Segment):
    is_empty: bool = True


@dataclass
class TextSegment(Segment):
    content: str = ""
    data_type: str = "text"


@dataclass
class SpeechSegment(Segment):
    data_type: str = "speech"
    sample_rate: int = 16000


class Action:
    def is_read(self):
        return isinstance(self, ReadAction)


class ReadAction(Action):
    pass


@dataclass
class WriteAction(Action):
    content: Any
    finished: Optional[bool]


def has_content(segment):
    return not segment.is_empty and len(segment.content) > 0


def add_model_time(total, more):
    """Adds two reports of model time. One that is absent or negative is no report."""
    return total if more is None or not 0 <= float(more) < float("inf") else (total or 0.0) + float(more)


def model_time_of(segment):
    return (segment.config or {}).get("model_inference_time")


def _add_content(items, segment):
    if not segment.is_empty:
        items.extend([segment.content] if isinstance(segment.content, str) else segment.content)


class AgentStates:
    def __init__(self):
        self.reset()

    def reset(self):
        self.source, self.target, self.upstream_states = [], [], []
        self.source_finished = self.target_finished = False

    def update_source(self, segment):
        self.source_finished = segment.finished
        _add_content(self.source, segment)

    def update_target(self, segment):
        self.target_finished = segment.finished
        if not segment.finished:
            _add_content(self.target, segment)


def _written_segment(action):
    content, finished = action.content, action.finished
    if isinstance(content, Segment):
        content.finished = content.finished if finished is None else finished
        return content
    if not isinstance(content, (str, list)):
        raise TypeError(f"an agent writes a string, a list of samples or a segment, not {type(content).__name__}")
    return (TextSegment if isinstance(content, str) else SpeechSegment)(content=content, finished=bool(finished))


class _ReportsModelTime:
    _model_seconds = None

    def record_model_inference_time(self, seconds):
        self._model_seconds = add_model_time(self._model_seconds, seconds)

    def consume_model_inference_time(self):
        seconds, self._model_seconds = self._model_seconds, None
        return seconds


class GenericAgent(_ReportsModelTime):
    def __init__(self):
        self.states = AgentStates()
        self.reset()

    def reset(self):
        self.states.reset()
        self._model_seconds = None

    def policy(self, states=None):
        raise NotImplementedError(f"{type(self).__name__} must define policy()")

    def push(self, segment, states=None):
        (states or self.states).update_source(segment)

    def pop(self, states=None):
        states = states or self.states
        if states.target_finished:
            return EmptySegment(finished=True)
        action = self.policy(states) if inspect.signature(self.policy).parameters else self.policy()
        if not isinstance(action, Action):
            raise TypeError(f"policy() returns a ReadAction or a WriteAction, not {type(action).__name__}")
        if action.is_read():
            return EmptySegment()
        segment = _written_segment(action)
        states.update_target(segment)
        return segment

    def pushpop(self, segment, states=None):
        self.push(segment, states)
        return self.pop(states)


class AgentPipeline(_ReportsModelTime):
    """A cascade: each stage's output is the next stage's source."""

    def __init__(self, agents):
        self.pipeline = list(agents)
        self.states = [agent.states for agent in self.pipeline]
        self._drained = set()

    def reset(self):
        self._drained.clear()
        self._model_seconds = None
        for agent in self.pipeline:
            agent.reset()

    def push(self, segment):
        self.pipeline[0].push(segment)

    def pop(self):
        output = self._pull(len(self.pipeline) - 1)
        for agent in self.pipeline:
            self.record_model_inference_time(agent.consume_model_inference_time())
        return output

    def pushpop(self, segment):
        self.push(segment)
        return self.pop()

    def _pull(self, index):
        """A stage that wants to read is fed from the one before it, so nothing waits in the middle of the cascade."""
        while True:
            output = self.pipeline[index].pop()
            if has_content(output) or output.finished or index == 0 or index - 1 in self._drained:
                return output
            self.record_model_inference_time(model_time_of(output))
            source = self._pull(index - 1)
            self.record_model_inference_time(model_time_of(source))
            if not has_content(source) and not source.finished:
                return EmptySegment()
            if source.finished:
                self._drained.add(index - 1)
            self.pipeline[index].push(source)
