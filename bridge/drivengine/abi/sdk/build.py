"""The steps of building an SDK."""

import shutil
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from drivengine import RoadEditor
from drivengine.abi.declarations import HEADER
from drivengine.abi.sdk import binaries, blas, compiling, copying, folder, generated, imports
from drivengine.abi.sdk.errors import SdkError
from drivengine_kernels import libraries


def build_sdk(target: Path, game_only: bool, on_compile: Callable[[int, int], None]) -> None:
    """For this system and this Python. `on_compile` is as for `drivengine.start_up`."""
    if sys.platform not in ("linux", "win32"):
        raise SdkError(f"an SDK can be built on Linux and Windows, and this is {sys.platform}")
    compiling.check_tools()
    python = binaries.python_library()
    with folder.replacing(target) as (sdk, scratch):
        runtime = sdk / "runtime"
        compiling.compile_embedding(python, runtime, scratch)
        imported = imports.imported_modules(game_only)
        copying.copy_standard_library(runtime, imported)
        copying.copy_packages(runtime, imported)
        copying.copy_kernels(runtime, libraries.folder_of("drivengine_core", on_compile))
        if game_only:
            blas.replace_with_stand_in(runtime / "packages", scratch)
        needs = binaries.copy_python(runtime)
        binaries.strip(runtime)
        _copy_for_developers(sdk)
        source = generated.library_source(runtime, python.name, needs, compiling.EMBEDDING)
        compiling.compile_library(source, sdk, scratch)
        compiling.run_example(sdk, scratch)


def _copy_for_developers(sdk: Path) -> None:
    (sdk / "include").mkdir()
    shutil.copyfile(HEADER, sdk / "include" / HEADER.name)
    for source, target in ("example", "example"), ("cmake", "lib/cmake/DrivEngine"):
        (sdk / target).mkdir(parents=True)
        for path in filter(Path.is_file, (compiling.SOURCES / source).iterdir()):
            text = path.read_text("utf-8").replace("@VERSION@", metadata.version("drivengine"))
            (sdk / target / path.name).write_text(text, "utf-8")
    shutil.copytree(compiling.SOURCES / "csharp", sdk / "csharp", copy_function=shutil.copyfile)
    (sdk / "example/town.baked").write_bytes(RoadEditor.grid_town(2).bake().to_bytes())
