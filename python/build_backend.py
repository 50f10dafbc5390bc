"""Builds the package with maturin, and adds the `pleach` command to its wheel.

maturin puts either a module or a program in a wheel. The command shares the module's build of the
library, so it adds only its own code to the time.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    name: str = maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    command = build_command(maturin.get_maturin_pep517_args(config_settings))
    wheel = [sys.executable, "-m", "wheel"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*wheel, "unpack", Path(wheel_directory, name), "-d", folder], check=True)
        (unpacked,) = Path(folder).iterdir()
        scripts = unpacked / f"{unpacked.name}.data" / "scripts"
        scripts.mkdir(parents=True)
        shutil.copy(command, scripts)
        subprocess.run([*wheel, "pack", unpacked, "-d", wheel_directory], check=True)
    return name


def build_command(maturin_arguments: list[str]) -> str:
    """Builds it with the module's profile and target, and gives its path."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default=maturin.get_config()["profile"])
    parser.add_argument("--target")
    chosen, _ = parser.parse_known_args(maturin_arguments)
    cargo = ["cargo", "build", "--locked", "--manifest-path", maturin.get_config()["manifest-path"]]
    cargo += ["--package=pleach", "--bin=pleach", "--message-format=json-render-diagnostics"]
    cargo += [f"--{name}={value}" for name, value in vars(chosen).items() if value]
    messages = map(json.loads, subprocess.check_output(cargo).splitlines())
    return next(str(each["executable"]) for each in messages if each.get("executable"))
