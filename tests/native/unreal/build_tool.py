"""Stands in for Unreal's build tool: it compiles the plugin against the declarations in engine/."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.native.cpp_programs import ABI, HEADERS, succeed
from tests.native.unreal import header_tool
from tests.unreal.plugin_source import MODULES, SOURCE, module_of

HERE = Path(__file__).parent
ENGINE = HERE / "engine"
_CLANG = [
    *("clang++", "-std=c++20", "-fno-exceptions", "-fno-rtti"),
    *("-Wall", "-Wextra", "-Wno-unused-parameter", "-Wshadow", "-Wundef", "-Werror"),
    *(f"-D{module.upper()}_API=" for module in MODULES),
]


class Target:
    """The editor with both modules, or a game with the one."""

    def __init__(self, folder, with_editor):
        self.folder = folder
        self.modules = MODULES if with_editor else MODULES[:1]
        self._generated = header_tool.write(folder)
        switches = "WITH_EDITOR", "WITH_DEV_AUTOMATION_TESTS"
        self._clang = [*_CLANG, *(f"-D{it}={with_editor:d}" for it in switches)]
        # As the engine's shared header, but with no class in it that a file should include itself.
        shared = folder / "Core.pch"
        succeed(
            *self._clang, f"-I{ENGINE / 'Core'}", "-xc++-header", HERE / "Shared.h", "-o", shared
        )
        self._clang += ["-include-pch", shared]

    def sources(self, module):
        generated = [it for header, it in self._generated.items() if module_of(header) == module]
        return [*sorted((SOURCE / module).rglob("*.cpp")), *generated]

    def check(self, module, sources):
        self._compile(sources, *self._includes(module), "-fsyntax-only")

    def unity_file(self, module):
        path = self.folder / f"Module.{module}.cpp"
        path.write_text("".join(f'#include "{it}"\n' for it in self.sources(module)), "utf-8")
        return path

    def link(self):
        """A program that runs the automation tests, and those that only the stand-in can."""
        for module in self.modules:
            self._compile(self.sources(module), *self._includes(module), "-c")
        ours = [*(HERE / "behaviour").glob("*.cpp"), *(HERE / "cases").glob("*.cpp")]
        folders = *ENGINE.iterdir(), HERE / "behaviour", SOURCE / MODULES[1] / "Private/Tests"
        self._compile(ours, *self._includes(MODULES[1]), *(f"-I{it}" for it in folders), "-c")
        succeed("clang++", *self.folder.glob("*.o"), "-ldl", "-o", self.folder / "editor")
        return self.folder / "editor"

    def _includes(self, module):
        """Only those of the modules that its rules name."""
        rules = (SOURCE / module / f"{module}.Build.cs").read_text("utf-8")
        folders = [self.folder, SOURCE / module / "Public", SOURCE / module / "Private"]
        for name in re.findall(r'"(\w+)"', rules):
            folders.append(SOURCE / name / "Public" if name in MODULES else ENGINE / name)
        return [*(f"-I{it}" for it in folders), "-isystem", HEADERS, "-isystem", ABI]

    def _compile(self, sources, *options):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda it: succeed(*self._clang, *options, it, cwd=self.folder), sources))
