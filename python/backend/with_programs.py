"""The package's build backend: maturin's, with the programs `hoopsnake` and `s52` in each wheel.

Maturin builds either a native module or programs, but not both. So this has cargo build the
programs first, and puts them where maturin looks for a wheel's scripts. It follows the `--profile`
and `--target` that maturin is given, so that the two share one build of the library.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

Settings = Mapping[str, Any] | None

PROGRAMS = ("hoopsnake", "s52")
DATA = Path("target/wheel-data")
"""The `data` of pyproject.toml. It exists only during a build, so maturin alone refuses to run,
where it would otherwise make a wheel with no programs or with old ones."""
SELECTION = os.environ.get(
    "HOOPSNAKE_CARGO_SELECTION", "--bins --package hoopsnake-cli --package hoopsnake-python"
)
"""What cargo is to build. The module's crate is named so that the library gets the same features
for the programs as for the module. The tests name a selection that they have built already."""

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _data(_build_programs(config_settings)):
        return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _data(_build_programs(config_settings)):
        return str(maturin.build_editable(wheel_directory, config_settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with _data([]):
        return str(maturin.build_sdist(sdist_directory, config_settings))


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings = None
) -> str:
    with _data([]):
        return str(maturin.prepare_metadata_for_build_wheel(metadata_directory, config_settings))


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


def _build_programs(settings: Settings) -> list[str]:
    """Builds the programs, and returns their paths."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    given, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))
    options = [f"--{name}={value}" for name, value in vars(given).items() if value]
    if not shutil.which("cargo"):
        # On a machine without Rust, maturin has asked for this package, which fetches a toolchain.
        with suppress(ImportError):
            from puccinialin import setup_rust

            os.environ.update(setup_rust())
    command = ["cargo", "build", "--locked", "--message-format=json-render-diagnostics", *options]
    built = subprocess.run([*command, *shlex.split(SELECTION)], stdout=subprocess.PIPE, check=True)
    messages = map(json.loads, built.stdout.splitlines())
    paths = {it["target"]["name"]: it["executable"] for it in messages if it.get("executable")}
    return [paths[name] for name in PROGRAMS]


@contextmanager
def _data(programs: list[str]) -> Iterator[None]:
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        for program in programs:
            shutil.copy(program, DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)
