"""Compiles C# with Mono, where a warning is an error, and runs it on an SDK."""

import os
import shutil
from functools import cache, partial
from pathlib import Path

import pytest

from tests.native.cpp_programs import ABI
from tests.native.sdk_hosts import run

BINDING = ABI / "sdk/csharp"
# Unity takes C# 9, and this is the latest that Mono's compiler knows.
MCS = "mcs", "-langversion:7.2", "-warn:4", "-warnaserror", "-optimize"
UNCOMMENTED = "-nowarn:1591"  # the header leaves what is obvious without a comment


def mcs(*arguments):
    if missing := [it for it in ("mcs", "mono") if not shutil.which(it)]:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the tests for C# need {' and '.join(missing)}")
    run(*MCS, *arguments)


def mono(sdk, program, *arguments, **options):
    env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "LD_LIBRARY_PATH": str(sdk / "lib")}
    return run("mono", program, *arguments, env=env, encoding="utf-8", **options)


@cache
def _build(folder):
    folder.mkdir(exist_ok=True)
    binding, comments = folder / "DrivEngine.dll", f"-doc:{folder / 'DrivEngine.xml'}"
    options = "-unsafe", "-target:library", f"-out:{binding}", comments, UNCOMMENTED
    mcs(*options, *BINDING.rglob("*.cs"))
    mcs(f"-r:{binding}", f"-out:{folder / 'scenes.exe'}", *Path(__file__).parent.glob("*.cs"))
    return folder


def built(tmp_path_factory):
    """The folder of DrivEngine.dll, of its doc comments, and of the scenes of this folder."""
    return _build(tmp_path_factory.getbasetemp() / "csharp")


def player_of(sdk, tmp_path_factory):
    """It plays a scene, which is a static method such as "Calls.Failures", and gives its lines."""
    return partial(mono, sdk, built(tmp_path_factory) / "scenes.exe")
