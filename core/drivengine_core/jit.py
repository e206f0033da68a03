"""How kernels are compiled, cached and loaded.

A `kernel` is machine code that Python calls. A `helper` is compiled into the kernels that call it,
and runs uncompiled when Python does. Neither may allocate.
"""

import functools
import hashlib
import os
import pickle
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite.binding import Linkage
from numba.core import caching, codegen, compiler, event, registry, types

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without reference counting a call costs half as much. No fast-math: runs repeat bit for bit.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# No kernel of another package depends on these.
_LEAVES = ("roads", "formats", "repair", "bake", "dispatch", "metrics", "saving")
_unloaded: list[tuple[Any, tuple[Any, ...]]] = []
# Only an SDK's runtime has this folder. It has no sources, and may be read-only.
_SHIPPED = Path(__file__).with_name("shipped_kernels")
_IS_SHIPPED = _SHIPPED.is_dir()


def _runtime_digest() -> bytes:
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    core = Path(__file__).parent
    for path in sorted(core.rglob("*.py")):
        if path.relative_to(core).parts[0] not in _LEAVES:
            digest.update(path.read_bytes())
    return digest.digest()


_RUNTIME_DIGEST = _runtime_digest()


def _stamp(function: Callable[..., Any]) -> str:
    """Numba's cache notices neither an edit to a callee nor bounds checking; this does.

    A kernel of one of the `_LEAVES` may call only the runtime's helpers and those of its own file.
    """
    source = Path(function.__code__.co_filename).read_bytes()
    return "v" + hashlib.sha256(_RUNTIME_DIGEST + source).hexdigest()[:12]


class _HelperLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, which is only ever linked into kernels and optimised there.

    Numba would optimise it with all its callees and make machine code, at every level of calls.
    """

    def _optimize_functions(self, _module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)


class _HelperCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), "helper")


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Makes a kernel's helpers private to it, so that LLVM inlines those that have one caller."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()


class _Helper(registry.CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    def get_call_template(self, given: Any, named: Any) -> Any:
        """One version for all widths of integer and all constants."""
        return super().get_call_template([*map(_widened, given)], named)


def helper(function: _Function) -> _Function:
    """Compile a function for kernels to call."""
    options = {"no_cpython_wrapper": True, "pipeline_class": _HelperCompiler, **_OPTIONS}
    compiled = numba.njit(**options)(function)
    if not numba.config.DISABLE_JIT:
        compiled.__class__ = _Helper
    return cast(_Function, compiled)


@helper
def wide(value: int) -> int:
    """With 64 bits, as the members of a tuple must agree. In a kernel, `int` keeps the width."""
    return int(value)


def _widened(kind: Any) -> Any:
    kind = kind.literal_type if isinstance(kind, types.Literal) else kind
    return types.int64 if isinstance(kind, types.Integer) else kind


def kernel(*parameters: Any) -> Callable[[_Function], _Function]:
    """Compile a function for Python to call, with one signature.

    Each parameter is given as `int`, `float`, `bool`, a record layout (for a table of it) or an
    example value.
    """

    def register(function: _Function) -> _Function:
        if numba.config.DISABLE_JIT:
            return cast(_Function, _uncompiled(function))
        if _IS_SHIPPED:
            compiled = numba.njit(**_OPTIONS)(function)
            compiled._cache = _ShippedCache(function)
        else:
            function.__qualname__ += f"_{_stamp(function)}"
            compiled = numba.njit(cache=True, pipeline_class=_KernelCompiler, **_OPTIONS)(function)
        _unloaded.append((compiled, parameters))
        return cast(_Function, compiled)

    return register


def _uncompiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like machine code, it lets integers wrap and floats overflow, and returns plain numbers."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):
            return _plain(function(*arguments))

    return call


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _numba_type(parameter: Any) -> Any:
    if isinstance(parameter, np.dtype):
        return numba.typeof(np.zeros(0, parameter))
    return numba.typeof(parameter() if isinstance(parameter, type) else parameter)


def _prune_cache(compiled: Any) -> None:
    """Delete what earlier versions of the sources left in the cache of this kernel."""
    for path in Path(compiled.stats.cache_path).glob(f"*.{compiled.__name__}_v*.nb[ic]"):
        if compiled.__qualname__ not in path.name:
            with suppress(OSError):
                path.unlink()


def load_kernels(on_compile: Callable[[int, int], None]) -> None:
    """Load every kernel from the cache or compile it, so that no later call opens a file.

    `on_compile(done, total)` is called before each kernel that has to be compiled.
    """
    total = len(_unloaded)
    while _unloaded:
        compiled, parameters = _unloaded[0]
        watch = _CompileWatch(compiled, lambda: on_compile(total - len(_unloaded), total))
        with event.install_listener("numba:compile", watch):
            compiled.compile(tuple(map(_numba_type, parameters)))
        compiled.disable_compile()
        if compiled.stats.cache_misses:
            _prune_cache(compiled)
        del _unloaded[0]


class _CompileWatch(event.Listener):  # type: ignore[misc]
    """Numba announces a compilation only after it has missed the cache."""

    def __init__(self, compiled: Any, announce: Callable[[], None]) -> None:
        self._compiled, self._announce = compiled, announce

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self._compiled:
            self._announce()

    def on_end(self, ended: Any) -> None:
        pass


def _shipped_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}-{numba.__version__}.bin"


class _ShippedCache(caching.NullCache):  # type: ignore[misc]
    """Numba's own cache wants a folder that it can write to, and the CPU that it was made on."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._path = _SHIPPED / _shipped_name(function)

    def load_overload(self, _signature: Any, context: Any) -> Any:
        if not self._path.is_file():
            raise ImportError(f"no kernel for the Numba of {numba.__file__}: {self._path}")
        context.refresh()
        return compiler.CompileResult._rebuild(context, *pickle.loads(self._path.read_bytes()))


def ship_kernels(package: Path, on_compile: Callable[[int, int], None]) -> None:
    """Put the machine code of every kernel into a copy of this package, which then never compiles.

    Call it in place of `load_kernels`, with NUMBA_CPU_NAME naming the oldest CPU that will run it.
    """
    kernels = list(_unloaded)
    load_kernels(on_compile)
    folder = package / _SHIPPED.name
    folder.mkdir(parents=True)
    for compiled, parameters in kernels:
        cache, signature = compiled._cache, tuple(map(_numba_type, parameters))
        key = cache._index_key(signature, compiled.targetctx.codegen())
        source = Path(cache.cache_path, cache._cache_file._load_index()[key])
        target = folder / _shipped_name(compiled.py_func)
        target.touch(exist_ok=False)  # two kernels of one name would load the same code
        shutil.copyfile(source, target)
