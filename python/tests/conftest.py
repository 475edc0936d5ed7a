import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def scripts():
    return Path(sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def program(scripts):
    """Runs the installed command with `--json`, and returns its lines."""

    def run(*args):
        command = [scripts / "hoopsnake", *map(str, args), "--json"]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
