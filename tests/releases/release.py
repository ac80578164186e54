"""The pinned releases. Each has a folder here, named for its commit, which `record.py` wrote."""

import gzip
import json
from pathlib import Path

HERE = Path(__file__).parent


class Release:
    def __init__(self, folder):
        self.folder, self.commit = folder, folder.name
        self.manifest = self.load("manifest.json")
        self.answers = self.load("answers.json.gz")

    def __str__(self):
        return self.commit

    def read(self, name):
        content = (self.folder / name).read_bytes()
        return gzip.decompress(content) if name.endswith(".gz") else content

    def load(self, name):
        return json.loads(self.read(name))


def pinned():
    releases = [Release(manifest.parent) for manifest in sorted(HERE.glob("*/manifest.json"))]
    assert releases, "no release is pinned"
    return releases
