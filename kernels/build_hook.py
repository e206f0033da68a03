"""Hatchling's hook: compiles the kernels into a wheel, which then needs no compiler."""

import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = Path(tempfile.mkdtemp())
        if version == "editable":  # a checkout compiles them itself, again after each edit
            build_data["dependencies"] += self.metadata.core.optional_dependencies["compiler"]
            return
        roots = [Path(self.root, it) for it in self.build_config.packages]
        sys.path[:0] = [str(it.parent) for it in roots]
        from drivengine_kernels import checkouts, libraries

        for root in filter(checkouts.files_with_kernels, roots):
            folder = self._scratch / root.name
            checkouts.compile_package(root, folder, libraries.log_progress)
            build_data["force_include"][str(folder)] = f"{root.name}/{libraries.SHIPPED}"
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, *_: Any) -> None:
        shutil.rmtree(self._scratch)
