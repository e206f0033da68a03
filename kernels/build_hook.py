"""Hatchling's hook: compiles the kernels into a wheel, which then needs no compiler.

The wheel is for this machine, or for the one that DRIVENGINE_TARGET names.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PLATFORM_TAGS = {
    "linux-aarch64": "linux_aarch64",
    "linux-x86_64": "linux_x86_64",
    "win32-x86_64": "win_amd64",
}


class KernelsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = Path(tempfile.mkdtemp())
        if version == "editable":  # a checkout compiles them itself, again after each edit
            build_data["dependencies"] += self.metadata.core.optional_dependencies["compiler"]
            return
        platform, options = _platform_and_options()
        roots = [Path(self.root, it) for it in self.build_config.packages]
        sys.path[:0] = [str(it.parent) for it in roots]
        from drivengine_kernels import checkouts, libraries

        compiler = [sys.executable, "-m", "drivengine_kernels.compiler", *options]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        for root in filter(checkouts.files_with_kernels, roots):
            folder = self._scratch / root.name
            subprocess.run([*compiler, root, folder], env=environment, check=True)
            build_data["force_include"][str(folder)] = f"{root.name}/{libraries.SHIPPED}"
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, *_: Any) -> None:
        shutil.rmtree(self._scratch)


def _platform_and_options() -> tuple[str, list[str]]:
    """The wheel's tag, and what tells the compiler."""
    target = os.environ.get("DRIVENGINE_TARGET")
    if not target:
        return sysconfig.get_platform().replace("-", "_").replace(".", "_"), []
    if target not in _PLATFORM_TAGS:
        raise ValueError(f"DRIVENGINE_TARGET is {target}, and not one of {[*_PLATFORM_TAGS]}")
    return _PLATFORM_TAGS[target], ["--target", target]
