"""From a kernel to LLVM's IR, with a C function in front as `calling` describes it."""

from collections.abc import Iterator
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import types
from numba.core.types.containers import BaseTuple

from drivengine_kernels import calling
from drivengine_kernels.compiler.dialect import BundleType, dispatcher_of
from drivengine_kernels.marks import Kernel

_WHOLE, _STATUS = ir.IntType(64), ir.IntType(32)
_WORDS = {"void *": ir.IntType(8).as_pointer(), "int64_t": _WHOLE, "double": ir.DoubleType()}


def lower(kernel: Kernel) -> bytes:
    """Bitcode with all that the kernel calls, not yet optimised or shaped for any target."""
    dispatcher, signature = (
        dispatcher_of(kernel.function),
        tuple(map(numba.typeof, kernel.examples)),
    )
    dispatcher.compile(signature)
    result = dispatcher.overloads[signature]
    module = _with_callees(result.library, set())
    module.link_in(llvm.parse_assembly(str(_entry(kernel, result))))
    return bytes(module.as_bitcode())


def _with_callees(library: Any, linked: set[Any]) -> Any:
    """Its module, with those that it needs and that are not `linked` yet."""
    linked.add(library)
    module = library._final_module.clone()
    for callee in library._linking_libraries:
        if callee not in linked:
            module.link_in(_with_callees(callee, linked))
    return module


def _entry(kernel: Kernel, result: Any) -> Any:
    context, gives, takes = (
        result.target_context,
        result.signature.return_type,
        result.signature.args,
    )
    module, convention = context.create_module(kernel.symbol), context.call_conv
    callee = ir.Function(
        module, convention.get_function_type(gives, takes), result.fndesc.mangled_name
    )
    words = [_WORDS[it] for it in (*calling.c_types(kernel.examples), "void *")]
    entry = ir.Function(module, ir.FunctionType(_STATUS, words), kernel.symbol)
    builder, given = ir.IRBuilder(entry.append_basic_block()), iter(entry.args)
    arguments = [_taken(context, builder, kind, given) for kind in takes]
    status, value = convention.call_function(builder, callee, gives, takes, arguments)
    numbers = zip(_numbers(builder, gives, value), calling.numbers_in(kernel.returns), strict=True)
    for at, ((number, kind), annotated) in enumerate(numbers):
        word = context.cast(
            builder, number, kind, types.float64 if annotated is float else types.int64
        )
        place = builder.gep(entry.args[-1], [_WHOLE(8 * at)])
        builder.store(word, builder.bitcast(place, word.type.as_pointer()))
    builder.ret(builder.zext(status.is_error, _STATUS))
    return module


def _taken(context: Any, builder: Any, kind: Any, given: Iterator[Any]) -> Any:
    """Numba's value, from the next of the C arguments."""
    if isinstance(kind, BaseTuple):
        items = [_taken(context, builder, item, given) for item in kind]
        return context.make_tuple(builder, kind, items)
    if isinstance(kind, BundleType):
        return builder.inttoptr(next(given), context.get_value_type(kind))
    if isinstance(kind, types.Array):
        return _array(context, builder, kind, given)
    return builder.trunc(next(given), ir.IntType(1)) if kind == types.boolean else next(given)


def _array(context: Any, builder: Any, kind: Any, given: Iterator[Any]) -> Any:
    array = context.make_array(kind)(context, builder)
    data = builder.bitcast(next(given), array.data.type)
    shape = [next(given) for _ in range(kind.ndim)]
    strides = [_WHOLE(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for extent in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], extent))
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
    )
    return array._getvalue()


def _numbers(builder: Any, kind: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(kind, BaseTuple):
        for at, item in enumerate(kind):
            yield from _numbers(builder, item, builder.extract_value(value, at))
    elif kind != types.none:
        yield value, kind
