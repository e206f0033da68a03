"""The C that is written for each SDK: the forwarded calls, and what its runtime holds."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from drivengine.abi.declarations import IN_THE_LIBRARY, Function, functions
from drivengine.abi.sdk.checksums import checksum_of


def library_source(runtime: Path, python: str, python_needs: Sequence[str], embedding: str) -> str:
    """All that library.h declares for generated.c. The names are of files in `runtime`."""
    calls = [function for function in functions() if function.name not in IN_THE_LIBRARY]
    used = set(runtime.rglob("*")) - set(runtime.glob("licences/**/*"))
    files = sorted(filter(Path.is_file, used))
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    lines = [
        '#include "library.h"',
        f"const char python_version[] = {_text(version)};",
        f"const char python_library[] = {_text(python)};",
        f"const char embedding_library[] = {_text(embedding)};",
        f"const char *const python_needs[] = {_texts(python_needs)};",
        "const runtime_file runtime_files[] = {",
        *(_file_row(path, runtime) for path in files),
        "{NULL, 0, 0, 0, 0}};",
        f"const char *const forwarded_names[] = {_texts(call.name for call in calls)};",
        f"any_function forwarded[{len(calls)}];",
        *(_forwarder(call, index) for index, call in enumerate(calls)),
    ]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    plain = (chr(byte) if 32 <= byte < 127 else "?" for byte in text.encode())
    pairs = zip(plain, text.encode(), strict=True)
    return '"' + "".join(f"\\{byte:03o}" if sign in '"\\?' else sign for sign, byte in pairs) + '"'


def _texts(texts: Iterable[str]) -> str:
    return "{" + ", ".join([*map(_text, texts), "NULL"]) + "}"


def _file_row(path: Path, runtime: Path) -> str:
    numbers = ", ".join(f"{it}ull" for it in checksum_of(path))
    return f"{{{_text(path.relative_to(runtime).as_posix())}, {numbers}}},"


def _forwarder(call: Function, index: int) -> str:
    declared = ", ".join(f"{kind} {name}" for kind, name in call.parameters) or "void"
    passed = ", ".join(name for _, name in call.parameters)
    return f"""
de_status {call.name}({declared}) {{
    arithmetic host_arithmetic;
    de_status call_status = enter_call(&host_arithmetic);
    if (call_status != DE_OK) return call_status;
    call_status = ((de_status (*)({declared}))forwarded[{index}])({passed});
    return leave_call(&host_arithmetic, call_status, forwarded_names[{index}]);
}}"""
