"""Runs calls of huggingface_hub, given as JSON in the first argument, and prints what each gave."""

import json
import sys

import huggingface_hub
from huggingface_hub import file_download


def fetch_without_xet(*, incomplete_path, xet_file_data, expected_size, **_):
    """The mock has no Xet storage, so the bytes come by HTTP. Where they are put is still the client's own work."""
    repository, commit = xet_file_data.refresh_route.split("/api/models/")[1].split("/xet-read-token/")
    files = huggingface_hub.list_repo_tree(repository, revision=commit)
    name = next(file.path for file in files if file.xet_hash == xet_file_data.file_hash)
    with open(incomplete_path, "wb") as target:
        url = huggingface_hub.hf_hub_url(repository, name, revision=commit)
        file_download.http_get(url, target, expected_size=expected_size)


def scan():
    cache = huggingface_hub.scan_cache_dir()
    files = {repo.repo_id: sorted(f.file_name for r in repo.revisions for f in r.files) for repo in cache.repos}
    return {"warnings": [str(warning) for warning in cache.warnings], "files": files}


file_download.xet_get = fetch_without_xet
CALLS = {"file": huggingface_hub.hf_hub_download, "snapshot": huggingface_hub.snapshot_download, "scan": scan}
print(json.dumps([CALLS[name](*arguments) for name, *arguments in json.loads(sys.argv[1])]))
