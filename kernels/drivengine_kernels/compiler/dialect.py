"""Teaches Numba what kernels are written with: helpers, bundles, `prefetch` and atomics."""

from collections.abc import Callable
from functools import cache
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numba.core import cgutils, codegen, compiler, registry, types
from numba.core.imputils import impl_ret_untracked
from numba.core.typing.templates import AttributeTemplate
from numba.cpython import slicing

from drivengine_kernels import atomics, libraries, marks
from drivengine_kernels.bundles import Bundle
from drivengine_kernels.compiler.targets import PAUSE

_CACHE_LINE = 64  # bytes
# No reference counts, as nothing is allocated. No fast-math: runs repeat bit for bit.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "boundscheck": libraries.MODE == libraries.Mode.CHECKED,
}


class _UnoptimisedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Numba would link each helper with all its callees, optimise that, and make machine code."""

    def _optimize_functions(self, _module: Any) -> None:
        pass

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _UnoptimisedLibrary(self.state.targetctx.codegen(), "helper")


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, given: Any, named: Any) -> Any:
        """One version for all widths of integer and all constants."""
        return super().get_call_template([*map(_widened, given)], named)


def _widened(kind: Any) -> Any:
    kind = kind.literal_type if isinstance(kind, types.Literal) else kind
    return types.int64 if isinstance(kind, types.Integer) else kind


@cache
def dispatcher_of(function: Callable[..., Any]) -> Any:
    dispatcher = numba.njit(pipeline_class=_Compiler, **_OPTIONS)(function)
    dispatcher.__class__ = _Dispatcher
    return dispatcher


def _type_of_function(function: Callable[..., Any], _context: Any) -> Any:
    return types.Dispatcher(dispatcher_of(function)) if function in marks.HELPERS else None


class BundleType(types.Type):
    def __init__(self, bundle: Bundle) -> None:
        self.members = {name: numba.typeof(it) for name, it in bundle.members().items()}
        super().__init__(type(bundle).__name__)


@extending.register_model(BundleType)
class _BundleModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: BundleType) -> None:
        members = [manager.lookup(member).get_value_type() for member in kind.members.values()]
        super().__init__(manager, kind, ir.LiteralStructType(members).as_pointer())


@extending.infer_getattr
class _BundleAttributes(AttributeTemplate):  # type: ignore[misc]
    key = BundleType

    def generic_resolve(self, kind: BundleType, name: str) -> Any:
        return kind.members.get(name)


def _load_member(context: Any, builder: Any, kind: BundleType, pointer: Any, name: str) -> Any:
    member = cgutils.gep_inbounds(builder, pointer, 0, list(kind.members).index(name))
    value = builder.load(member)
    # A bundle is frozen. Unless LLVM knows, it loads each table's address anew after every store.
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return impl_ret_untracked(context, builder, kind.members[name], value)


def _count_from_the_end(builder: Any, index: Any, size: Any) -> Any:
    """If `index` is negative. Numba's way, with no branch, delays every look into a table."""
    usual = builder.block
    with builder.if_then(builder.icmp_signed("<", index, size.type(0))):
        rare, wrapped = builder.block, builder.add(index, size)
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], True)  # so it stays a branch
    usual.terminator.set_weights([1, 100_000])
    either = builder.phi(index.type)
    either.add_incoming(index, usual)
    either.add_incoming(wrapped, rare)
    return either


def _prefetch(table: Any, row: Any, size: Any) -> Any:  # noqa: ARG001 (Numba matches names)
    def fetch(table: Any, row: Any, size: Any) -> None:
        for offset in range(0, size, _CACHE_LINE):
            _fetch_line(np.intp(table.ctypes.data) + row * table.itemsize + offset)

    return fetch


@extending.intrinsic  # type: ignore[untyped-decorator]
def _fetch_line(_typing: Any, address: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, to_keep, is_data = word(0), word(3), word(1)
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        builder.call(function, [pointer, to_read, to_keep, is_data])

    return types.void(address), generate


def _teach_atomic(function: Callable[..., Any], operation: Callable[[Any, Any, Any], Any]) -> None:
    """`operation` writes the IR, given a builder, a pointer to the word, and the number."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = context.make_array(signature.args[0])(context, builder, arguments[0])
        return operation(builder, builder.gep(words.data, [arguments[1]]), arguments[2])

    def signature_for(words: Any, _index: Any, _number: Any) -> Any:
        return types.int64(words, types.int64, types.int64)

    extending.type_callable(function)(lambda _: signature_for)
    extending.lower_builtin(function, types.Array, types.int64, types.int64)(generate)


def _exceeds(builder: Any, word: Any, number: Any) -> Any:
    value = builder.load_atomic(word, "acquire", 8, typ=number.type)
    return builder.zext(builder.icmp_signed(">", value, number), number.type)


def _pause(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
    kind = ir.FunctionType(ir.VoidType(), [])
    builder.call(cgutils.get_or_insert_function(builder.module, kind, PAUSE), [])
    return context.get_dummy_value()


# Each of Numba's passes writes out its arguments' types, and a car has hundreds of fields.
types.Record.__repr__ = types.Record.__str__  # type: ignore[method-assign]
slicing.fix_index = _count_from_the_end
extending.typeof_impl.register(FunctionType, _type_of_function)
extending.typeof_impl.register(marks.Kernel, lambda it, c: _type_of_function(it.function, c))
extending.typeof_impl.register(Bundle, lambda it, _: BundleType(it))
extending.lower_getattr_generic(BundleType)(_load_member)
extending.overload(marks.prefetch, jit_options={"_nrt": False})(_prefetch)
extending.type_callable(atomics.pause)(lambda _: lambda: types.none)
extending.lower_builtin(atomics.pause)(_pause)
_teach_atomic(atomics.add, lambda builder, *given: builder.atomic_rmw("add", *given, "acq_rel"))
_teach_atomic(atomics.swap, lambda builder, *given: builder.atomic_rmw("xchg", *given, "acq_rel"))
_teach_atomic(atomics.exceeds, _exceeds)
