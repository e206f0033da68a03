"""The C API's calls on cffi's own values, without the library round them."""

from functools import cache

import cffi
import numpy as np

from drivengine.abi import declarations
from drivengine.abi.binding import bind


@cache
def header():
    ffi = cffi.FFI()
    ffi.cdef(declarations.cdef())
    return ffi


class CError(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class C:
    """`c.sim_step(sim, dt)` makes the call, and raises unless it returns DE_OK."""

    def __init__(self):
        self.ffi, self.messages = header(), []
        self.calls = bind(self.ffi, self.messages.append)
        self.constants = self.ffi.dlopen(None)

    def __getattr__(self, name):
        def call(*given):
            arguments = [self.ffi.from_buffer(it) if type(it) is bytes else it for it in given]
            if (status := self.calls[f"de_{name}"](*arguments)) != self.constants.DE_OK:
                raise CError(status, self.messages[-1])

        return call

    def new(self, kind, /, value=None, **members):
        pointer = self.ffi.new(f"{kind} *", members or value)
        item = self.ffi.typeof(pointer).item
        if item.kind == "struct" and item.fields[0][0] == "size" and "size" not in members:
            pointer.size = self.ffi.sizeof(item)
        return pointer

    def text(self, text):
        return self.ffi.new("char[]", text.encode())

    def get(self, kind, name, *arguments):
        """The call's one result, by pointer if it is a struct."""
        out = self.new(kind)
        getattr(self, name)(*arguments, out)
        return out if self.ffi.typeof(kind).kind == "struct" else out[0]

    def string(self, name, *arguments):
        return self.ffi.string(self.get("char *", name, *arguments)).decode()

    def find(self, kind, name, *arguments):
        found, out = self.new("bool"), self.new(kind)
        getattr(self, name)(*arguments, found, out)
        return (out if self.ffi.typeof(kind).kind == "struct" else out[0]) if found[0] else None

    def array(self, kind, name, *arguments):
        rows, count = self.new(f"{kind} *"), self.new("size_t")
        getattr(self, name)(*arguments, rows, count)
        return rows[0][0 : count[0]]

    def table(self, dtype, kind, name, *arguments):
        return np.frombuffer(self.ffi.buffer(self.array(kind, name, *arguments)), dtype)
