"""From a kernel's IR to machine code, and from that to a library, for any platform from any."""

import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import llvmlite.binding as llvm

from drivengine_kernels.libraries import FILE_NAMES

_MACHINES = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
_OLDEST_CPUS = {"x86_64": "x86-64-v2", "aarch64": "generic"}
PAUSE = "drivengine_pause"  # a function that each machine defines in its own way
_PAUSES = {
    "x86_64": ("@llvm.x86.sse2.pause()", "@llvm.x86.sse2.pause()"),
    "aarch64": ("@llvm.aarch64.isb(i32)", "@llvm.aarch64.isb(i32 15)"),
}
# In a kernel's long functions, LLVM takes nearly every call for a cold one, and leaves it a call.
_INLINING = "-inline-threshold=600", "-inline-cold-callsite-threshold=250"
_SYSTEMS = {  # LLVM's name and Zig's
    "linux": ("unknown-linux-gnu", "linux-gnu.2.17"),
    "win32": ("w64-windows-gnu", "windows-gnu"),
    "darwin": ("apple-macosx11.0.0", "macos.11.0"),
}

for _option in _INLINING:
    llvm.set_option("kernels", _option)


class Target(NamedTuple):
    system: str  # as in `sys.platform`
    machine: str

    @classmethod
    def named(cls, name: str) -> "Target":
        system, _, machine = name.lower().partition("-")
        if system not in _SYSTEMS or machine not in _MACHINES:
            raise ValueError(f"kernels are for {[*_SYSTEMS]} on {[*_OLDEST_CPUS]}, not for {name}")
        return cls(system, _MACHINES[machine])

    @classmethod
    def here(cls) -> "Target":
        return cls.named(f"{sys.platform}-{platform.machine()}")

    def emit(self, bitcode: bytes, symbol: str) -> bytes:
        """Its helpers become private to the kernel, so LLVM inlines those with one caller."""
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        module = llvm.parse_bitcode(bitcode)
        declaration, call = _PAUSES[self.machine]
        pause = f"declare void {declaration} define void @{PAUSE}() {{ call void {call} ret void }}"
        module.link_in(llvm.parse_assembly(pause))
        module.triple = f"{self.machine}-{_SYSTEMS[self.system][0]}"
        machine = llvm.Target.from_triple(module.triple).create_target_machine(
            cpu=_OLDEST_CPUS[self.machine], opt=3, reloc="pic", codemodel="small"
        )
        module.data_layout = str(machine.target_data)
        for item in [*module.functions, *module.global_variables]:
            if not item.is_declaration and item.name != symbol:
                item.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(3)
        tuning.slp_vectorization, tuning.loop_vectorization = True, False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        return bytes(machine.emit_object(module))

    def link(self, objects: Sequence[Path], folder: Path, scratch: Path) -> None:
        """With Zig, which pip installs, so no C compiler is needed."""
        library = scratch / FILE_NAMES[self.system]
        command = [sys.executable, "-m", "ziglang", "build-lib", "-dynamic", "-OReleaseFast"]
        command += ["-target", f"{self.machine}-{_SYSTEMS[self.system][1]}", "--name", "kernels"]
        command += ["-lc", "-z", "defs"]
        if self.system != "win32":  # whose start-up code needs it
            command.append("-fno-compiler-rt")  # its maths would take the place of the system's
        command += ["--global-cache-dir", str(scratch), f"-femit-bin={library}"]
        subprocess.run([*command, *map(str, objects)], cwd=scratch, stdout=sys.stderr, check=True)
        shutil.move(library, folder / library.name)
