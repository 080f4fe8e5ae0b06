"""One upload by OpenAI's Python client, which refuses a parameter that it does not know."""

import json
import sys
from pathlib import Path

from openai import OpenAI

asked = json.loads(sys.argv[1])
route = getattr(OpenAI(api_key=asked["key"], base_url=asked["url"]).audio, asked["route"])
file = ("clip.wav", Path(asked["clip"]).read_bytes(), asked["type"])
print(json.dumps(route.create(file=file, **asked["parameters"]).text))
