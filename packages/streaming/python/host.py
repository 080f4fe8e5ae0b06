"""Holds one OpenSTBench agent for @openstbench/streaming: `python host.py SCRIPT CLASS`.

Each line of standard input is a JSON request (a reset, a chunk to push before popping, or a bare pop), answered by one
line of standard output. The clock is on the other side.
"""

import atexit
import base64
import importlib
import importlib.util
import json
import os
import signal
import sys
import threading
import time
import traceback
from array import array

import agent_api

API_MODULES = ["openstbench", "openstbench.latency", "openstbench.latency.agent", "openstbench.latency.basics"]


def take_over_streams():
    """Keeps both streams for the protocol. What the agent prints, from Python or from C, goes to standard error."""
    requests, replies = os.fdopen(os.dup(0), "r"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def end_group():
    """Ends this process and whatever the agent has started."""
    if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def end_with_parent(parent):
    """An agent that is stuck would never read the end of its input."""
    while os.getppid() == parent:
        time.sleep(1)
    end_group()


def provide_api():
    """Uses the real package where it is installed, since an agent may want more of it, and ours otherwise."""
    try:
        modules = [importlib.import_module(name) for name in API_MODULES]
    except ImportError:
        agent_api.__path__ = []
        agent_api.latency = agent_api.agent = agent_api.basics = agent_api
        sys.modules.update(dict.fromkeys(API_MODULES, agent_api))
        return agent_api
    for module in modules:
        module.AgentPipeline = agent_api.AgentPipeline  # The original's has no working push or pop.
    return modules[-1]


def load_agent(script, class_name):
    spec = importlib.util.spec_from_file_location("user_agent", script)
    module = sys.modules["user_agent"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if not hasattr(module, class_name):
        defined = [name for name, value in vars(module).items() if getattr(value, "__module__", None) == "user_agent"]
        raise NameError(f"the script has no class named {class_name}; it defines {', '.join(defined) or 'none'}")
    return getattr(module, class_name)()


def describe_output(segment):
    if not agent_api.has_content(segment):
        return {}
    if isinstance(segment.content, str):
        return {"text": segment.content}
    audio = base64.b64encode(array("f", segment.content).tobytes()).decode("ascii")
    transcript = (segment.config or {}).get("transcript")
    return {"audio": audio, "sampleRate": int(segment.sample_rate), "transcript": transcript}


def answer(api, agent, request):
    if request.get("reset"):
        agent.reset()
        return {}
    if "samples" in request:
        content = array("f", base64.b64decode(request["samples"])).tolist()
        agent.push(api.SpeechSegment(content=content, sample_rate=request["sampleRate"], finished=request["finished"]))
    segment = agent.pop()
    recorded = agent.consume_model_inference_time() if hasattr(agent, "consume_model_inference_time") else None
    seconds = agent_api.add_model_time(agent_api.add_model_time(None, recorded), agent_api.model_time_of(segment))
    return {**describe_output(segment), "finished": bool(segment.finished), "modelSeconds": seconds}


def describe_error(error):
    traceback.print_exc()
    return {"error": f"{type(error).__name__}: {error}"}


def main(script, class_name):
    parent = os.getppid()
    threading.Thread(target=end_with_parent, args=[parent], daemon=True).start()
    atexit.register(lambda: os.getppid() == parent or end_group())  # A parent that lives ends the group itself.
    requests, replies = take_over_streams()

    def send(reply):
        present = {key: value for key, value in reply.items() if value is not None}
        replies.write(f"\nreply {json.dumps(present, default=str)}\n")
        replies.flush()

    # The working folder comes first, as under `python -m openstbench.latency.cli`; the script's own is a courtesy.
    sys.path[:] = [os.getcwd(), *sys.path[1:], os.path.dirname(os.path.abspath(script))]
    sys.argv = [script]
    try:
        api = provide_api()
        agent = load_agent(script, class_name)
    except Exception as error:
        return send(describe_error(error))
    send({})
    for line in requests:
        try:
            send(answer(api, agent, json.loads(line)))
        except Exception as error:
            send(describe_error(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
