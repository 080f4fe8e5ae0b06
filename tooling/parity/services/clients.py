"""One session of a vendor's Python client with a mock."""

import base64
import json
import sys

import dashscope
from dashscope.v2._config import VALID_REGIONS, WS_REALTIME_PATH, workspace_ws_url
from dashscope.v2.errors import DashScopeError


def qwen_addresses(_):
    """The addresses that the client would use. Nothing is opened."""
    return [
        {"region": region, "workspace": workspace, "url": workspace_ws_url(workspace, WS_REALTIME_PATH, region)}
        for region in VALID_REGIONS
        for workspace in ("", "ws-1")
    ]


def qwen(asked):
    got = {"text": "", "speechBytes": 0}
    client = dashscope.Client(api_key=asked["key"], workspace="ws-1", timeout=30)
    with client.audio.realtime.connect(model=asked["model"], ws_url=asked["url"] + WS_REALTIME_PATH) as session:
        session.update_session(
            output_modalities=["text", "audio"],
            voice="Cherry",
            translation_params={"language": "de"},
            enable_input_audio_transcription=True,
            transcription_params={"language": "en"},
        )
        try:
            # The client raises if the session ends inside a response, or without `session.finished`.
            for event in session.events():
                if event["type"] == "session.updated":
                    for _ in range(asked["chunks"]):
                        session.append_audio(asked["chunk"])
                    session.end_session()
                elif event["type"] == "response.audio.delta":
                    got["speechBytes"] += len(base64.b64decode(event["delta"], validate=True))
                elif event["type"] == "response.audio_transcript.done":
                    got["text"] += event["transcript"].strip()
        except DashScopeError as error:
            got["error"] = error.code or str(error)
        # These are set only by the events that the client takes for a response's first text and audio.
        assert session.last_first_text_delay is not None and session.last_first_audio_delay is not None
    return got


question = json.loads(sys.argv[1])
json.dump({"qwen": qwen, "qwen-addresses": qwen_addresses}[question["service"]](question), sys.stdout)
