"""Scores from Python with a model that stays loaded. Arguments go to the server, as in --metrics comet."""
import json, subprocess, sys

command = ["npx", "--no", "--", "openstbench", "serve", "--no-cache", *sys.argv[1:]]
server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

def score(samples, **settings):
    print(json.dumps({"samples": samples, **settings}), file=server.stdin, flush=True)
    answer = json.loads(server.stdout.readline() or sys.exit("The server has ended."))
    if "error" in answer: raise ValueError(answer["error"]["message"])
    return [sample["scores"] for sample in answer["samples"]]  # None where there is no score: see sample["skipped"]

print(score([{"source": "Hello, world.", "hypothesis": "Hallo Welt.", "reference": "Hallo, Welt."}], target_lang="de"))
