"""SimulEval 1.1.4's command line, with its server kept to loopback and its remote client made to start."""

import functools

import simuleval.cli
from simuleval.evaluator import SentenceLevelEvaluator
from tornado.web import Application

Application.listen = functools.partialmethod(Application.listen, address="127.0.0.1")
# The release renamed this attribute everywhere but in the remote client.
SentenceLevelEvaluator.instance_iterator = property(lambda self: self.iterator)
simuleval.cli.main()
